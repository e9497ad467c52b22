from django.urls import path

from replays.api import findings, manifests, verifications

urlpatterns = []

api_urlpatterns = [
    path("manifests/", manifests.Manifests.as_view()),
    path("manifests/comparisons/", manifests.CompareModes.as_view()),
    path("manifests/<int:pk>/", manifests.OneManifest.as_view()),
    path("manifests/<int:pk>/preview/", manifests.PreviewManifest.as_view()),
    path("manifests/<int:pk>/cancel/", manifests.CancelManifest.as_view()),
    path("manifests/<int:pk>/choose/", manifests.ChooseManifest.as_view()),
    path("manifests/<int:pk>/signatures/", manifests.SignManifest.as_view()),
    path("manifests/<int:pk>/consequences/", findings.Consequences.as_view()),
    path("manifests/<int:pk>/verification/", findings.Verification.as_view()),
    path("manifests/<int:pk>/differences/", findings.Differences.as_view()),
    path("manifests/<int:pk>/differences/csv/", findings.DifferencesFile.as_view()),
    path("manifests/<int:pk>/differences/<str:site>/<day:day>/", findings.OneDifference.as_view()),
    path("manifests/<int:pk>/invoices/", findings.Invoices.as_view()),
    path("manifests/<int:pk>/positions/", findings.Positions.as_view()),
    path("manifests/<int:pk>/crossings/", findings.Crossings.as_view()),
    path("manifests/<int:pk>/notices/", findings.Notices.as_view()),
    path("manifests/<int:pk>/added-meter-points/", findings.AddedMeterPoints.as_view()),
    path("verifications/", verifications.Verifications.as_view()),
    path("verifications/<int:pk>/", verifications.OneVerification.as_view()),
]
