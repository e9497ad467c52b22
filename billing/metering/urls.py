from billing.metering.api.urls import api_urlpatterns

__all__ = ["api_urlpatterns", "urlpatterns"]

urlpatterns: list = []
