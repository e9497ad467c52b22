from django.apps import AppConfig


class RatingConfig(AppConfig):
    name = "billing.rating"

    def ready(self) -> None:
        # These import models, which exist only once every app has loaded.
        from billing.rating.queries.change_impact import report
        from tariffs.operations.dry_runs import register_impact_counter

        register_impact_counter(report)
