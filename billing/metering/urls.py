from django.urls import path

from billing.metering.api.urls import api_urlpatterns
from billing.metering.web import corrections, deliveries, mapping, parked, sources

__all__ = ["api_urlpatterns", "urlpatterns"]

_PAGES = [
    ("sources/", sources.SourceList, "sources"),
    ("sources/new/", sources.AddSource, "source-add"),
    ("sources/<str:code>/", sources.SourcePage, "source"),
    ("sources/<str:code>/edit/", sources.EditSource, "source-edit"),
    ("sources/<str:code>/silent/", sources.SilentList, "source-silent"),
    ("deliveries/", deliveries.DeliveryList, "deliveries"),
    ("deliveries/new/", deliveries.Upload, "delivery-add"),
    ("deliveries/<int:pk>/", deliveries.DeliveryPage, "delivery"),
    ("deliveries/<int:pk>/file/", deliveries.KeptFile, "delivery-file"),
    ("deliveries/<int:pk>/rejected/", deliveries.RejectedList, "delivery-rejected"),
    ("deliveries/<int:pk>/unmatched/", deliveries.UnmatchedList, "delivery-unmatched"),
    ("deliveries/<int:pk>/read-again/", deliveries.ReadAgain, "delivery-read-again"),
    ("deliveries/<int:pk>/mapping/", mapping.MapColumnsPage, "delivery-map"),
    ("deliveries/<int:pk>/register/", deliveries.RegisterSites, "delivery-register"),
    ("deliveries/<int:pk>/sign-off/", deliveries.RecordSignOff, "delivery-sign-off"),
    ("deliveries/<int:pk>/reject-parked/", parked.RejectParked, "delivery-reject"),
    ("deliveries/<int:pk>/outranked/", corrections.OutrankedList, "delivery-outranked"),
    ("deliveries/<int:pk>/withdraw/", corrections.WithdrawDelivery, "delivery-withdraw"),
    ("deliveries/<int:pk>/reread/", corrections.RereadDelivery, "delivery-reread"),
    ("outdated-deliveries/", corrections.OutdatedList, "outdated-deliveries"),
    ("outdated-deliveries/reread/", corrections.RereadOutdated, "outdated-reread"),
    ("outdated-deliveries/keep/", corrections.KeepOutdated, "outdated-keep"),
    ("reads/withdraw/", corrections.WithdrawReads, "reads-withdraw"),
    ("reads/substitute/", corrections.EnterSubstitutes, "reads-substitute"),
    ("parked/", parked.ParkedDeliveries, "parked"),
    ("parked/reads/", parked.ParkedReads, "parked-reads"),
    ("parked/reject/", parked.RejectParked, "parked-reject"),
]

urlpatterns = [path(route, page.as_view(), name=name) for route, page, name in _PAGES]
