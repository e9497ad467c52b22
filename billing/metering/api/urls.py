from django.urls import path

from billing.metering.api import corrections, deliveries, mapping, parked, sources

api_urlpatterns = [
    path("sources/", sources.Sources.as_view()),
    path("sources/<str:code>/", sources.OneSource.as_view()),
    path("sources/<str:code>/delays/", sources.DelaysOfSource.as_view()),
    path("sources/<str:code>/silent/", sources.SilentMeterPoints.as_view()),
    path("deliveries/", deliveries.Deliveries.as_view()),
    path("deliveries/<int:pk>/", deliveries.OneDelivery.as_view()),
    path("deliveries/<int:pk>/file/", deliveries.DeliveredFile.as_view()),
    path("deliveries/<int:pk>/first-rows/", deliveries.FirstRowsOfFile.as_view()),
    path("deliveries/<int:pk>/rejected/", deliveries.RejectedLines.as_view()),
    path("deliveries/<int:pk>/unmatched/", deliveries.UnmatchedMeterPoints.as_view()),
    path("deliveries/<int:pk>/register/", deliveries.RegisterSites.as_view()),
    path("deliveries/<int:pk>/read-again/", deliveries.ReadAgain.as_view()),
    path("deliveries/<int:pk>/mapping/", mapping.MapColumns.as_view()),
    path("deliveries/<int:pk>/mapping/preview/", mapping.PreviewMapping.as_view()),
    path("deliveries/<int:pk>/sign-off/", deliveries.RecordSignOff.as_view()),
    path("deliveries/<int:pk>/reject-parked/", parked.RejectParked.as_view()),
    path("deliveries/<int:pk>/outranked/", corrections.OutrankedReads.as_view()),
    path("deliveries/<int:pk>/withdraw/", corrections.WithdrawDelivery.as_view()),
    path("deliveries/<int:pk>/reread/", corrections.RereadDelivery.as_view()),
    path("outdated-deliveries/", corrections.OutdatedDeliveries.as_view()),
    path("outdated-deliveries/reread/", corrections.RereadOutdated.as_view()),
    path("outdated-deliveries/keep/", corrections.KeepOutdated.as_view()),
    path("withdrawals/", corrections.Withdrawals.as_view()),
    path("substitutes/", corrections.Substitutes.as_view()),
    path("parked-deliveries/", parked.ParkedDeliveries.as_view()),
    path("parked-reads/", parked.ParkedReads.as_view()),
]
