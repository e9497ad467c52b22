from django.urls import include, path

from replays.api import findings, manifests, verifications
from replays.authorisations import api as standing_api
from replays.authorisations import views as standing
from replays.models import Consequence
from replays.views import findings as finding_pages
from replays.views import manifests as pages
from replays.views import together, writing
from replays.views import verifications as verifying

Kind = Consequence.Kind
_consequences = finding_pages.ConsequenceList.as_view

_of_one = [
    path("", pages.ManifestPage.as_view(), name="manifest"),
    path("compare/", pages.ComparisonPage.as_view(), name="manifest-compare"),
    path("preview/", writing.PreviewManifest.as_view(), name="manifest-preview"),
    path("cancel/", writing.CancelManifest.as_view(), name="manifest-cancel"),
    path("choose/", writing.ChooseManifest.as_view(), name="manifest-choose"),
    path("sign/", writing.SignManifest.as_view(), name="manifest-sign"),
    path("differences/", finding_pages.DifferenceList.as_view(), name="manifest-differences"),
    path("differences/csv/", finding_pages.DifferencesFile.as_view(), name="manifest-csv"),
    path(
        "differences/<str:site>/<day:day>/",
        finding_pages.SiteDayPage.as_view(),
        name="manifest-site-day",
    ),
    path("invoices/", _consequences(kind=Kind.INVOICE), name="manifest-invoices"),
    path("positions/", _consequences(kind=Kind.MARKET), name="manifest-positions"),
    path("crossings/", _consequences(kind=Kind.CROSSING), name="manifest-crossings"),
    path("notices/", _consequences(kind=Kind.NOTICE), name="manifest-notices"),
    path("added-meter-points/", finding_pages.AddedList.as_view(), name="manifest-added"),
]

_of_authorisation = [
    path("", standing.AuthorisationPage.as_view(), name="authorisation"),
    path("manifests/", standing.PublishedList.as_view(), name="authorisation-published"),
    path("sign/", standing.SignAuthorisation.as_view(), name="authorisation-sign"),
    path("revoke/", standing.RevokeAuthorisation.as_view(), name="authorisation-revoke"),
]

urlpatterns = [
    path("manifests/", pages.ManifestList.as_view(), name="manifests"),
    path("manifests/add/", writing.AddManifest.as_view(), name="manifest-add"),
    path("manifests/preview/", together.PreviewTogether.as_view(), name="manifests-preview"),
    path("manifests/sign/", together.SignTogether.as_view(), name="manifests-sign"),
    path("manifests/<int:pk>/", include(_of_one)),
    path("standing-authorisations/", standing.AuthorisationList.as_view(), name="authorisations"),
    path(
        "standing-authorisations/add/",
        standing.ProposeAuthorisation.as_view(),
        name="authorisation-add",
    ),
    path("standing-authorisations/<int:pk>/", include(_of_authorisation)),
    path("verifications/", verifying.VerificationList.as_view(), name="verifications"),
    path("verifications/start/", verifying.StartVerification.as_view(), name="verification-start"),
    path("verifications/<int:pk>/", verifying.VerificationPage.as_view(), name="verification"),
]

api_urlpatterns = [
    path("manifests/", manifests.Manifests.as_view()),
    path("manifests/comparisons/", manifests.CompareModes.as_view()),
    path("manifests/previews/", manifests.PreviewManifests.as_view()),
    path("manifests/signatures/", manifests.SignManifests.as_view()),
    path("manifests/<int:pk>/", manifests.OneManifest.as_view()),
    path("manifests/<int:pk>/preview/", manifests.PreviewManifest.as_view()),
    path("manifests/<int:pk>/cancel/", manifests.CancelManifest.as_view()),
    path("manifests/<int:pk>/choose/", manifests.ChooseManifest.as_view()),
    path("manifests/<int:pk>/signatures/", manifests.SignManifest.as_view()),
    path("manifests/<int:pk>/undo/", manifests.UndoOfManifest.as_view()),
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
    path("standing-authorisations/", standing_api.Authorisations.as_view()),
    path("standing-authorisations/<int:pk>/", standing_api.OneAuthorisation.as_view()),
    path("standing-authorisations/<int:pk>/manifests/", standing_api.PublishedManifests.as_view()),
    path("standing-authorisations/<int:pk>/signatures/", standing_api.SignAuthorisation.as_view()),
    path("standing-authorisations/<int:pk>/revoke/", standing_api.RevokeAuthorisation.as_view()),
    path("verifications/", verifications.Verifications.as_view()),
    path("verifications/<int:pk>/", verifications.OneVerification.as_view()),
]
