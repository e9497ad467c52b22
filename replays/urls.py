from django.urls import include, path

from replays.api import authorisations as api_authorisations
from replays.api import consequences as api_consequences
from replays.api import manifests, verifications
from replays.models import Consequence
from replays.web import actions, authorisations, bulk_actions, consequences
from replays.web import manifests as web_manifests
from replays.web import verifications as web_verifications

Kind = Consequence.Kind
_consequences = consequences.ConsequenceList.as_view

_of_one = [
    path("", web_manifests.ManifestPage.as_view(), name="manifest"),
    path("compare/", web_manifests.ComparisonPage.as_view(), name="manifest-compare"),
    path("preview/", actions.PreviewManifest.as_view(), name="manifest-preview"),
    path("reestimate/", actions.EstimateAgain.as_view(), name="manifest-reestimate"),
    path("cancel/", actions.CancelManifest.as_view(), name="manifest-cancel"),
    path("choose/", actions.ChooseManifest.as_view(), name="manifest-choose"),
    path("sign/", actions.SignManifest.as_view(), name="manifest-sign"),
    path("differences/", consequences.DifferenceList.as_view(), name="manifest-differences"),
    path("differences/csv/", consequences.DifferencesFile.as_view(), name="manifest-csv"),
    path(
        "differences/<str:site>/<day:day>/",
        consequences.SiteDayPage.as_view(),
        name="manifest-site-day",
    ),
    path("invoices/", _consequences(kind=Kind.INVOICE), name="manifest-invoices"),
    path("positions/", _consequences(kind=Kind.MARKET), name="manifest-positions"),
    path("crossings/", _consequences(kind=Kind.CROSSING), name="manifest-crossings"),
    path("notices/", _consequences(kind=Kind.NOTICE), name="manifest-notices"),
    path("added-meter-points/", consequences.AddedList.as_view(), name="manifest-added"),
]

_of_authorisation = [
    path("", authorisations.AuthorisationPage.as_view(), name="authorisation"),
    path("manifests/", authorisations.PublishedList.as_view(), name="authorisation-published"),
    path("sign/", authorisations.SignAuthorisation.as_view(), name="authorisation-sign"),
    path("revoke/", authorisations.RevokeAuthorisation.as_view(), name="authorisation-revoke"),
]

urlpatterns = [
    path("manifests/", web_manifests.ManifestList.as_view(), name="manifests"),
    path("manifests/add/", actions.AddManifest.as_view(), name="manifest-add"),
    path("manifests/preview/", bulk_actions.PreviewTogether.as_view(), name="manifests-preview"),
    path("manifests/sign/", bulk_actions.SignTogether.as_view(), name="manifests-sign"),
    path("manifests/<int:pk>/", include(_of_one)),
    path(
        "standing-authorisations/",
        authorisations.AuthorisationList.as_view(),
        name="authorisations",
    ),
    path(
        "standing-authorisations/add/",
        authorisations.ProposeAuthorisation.as_view(),
        name="authorisation-add",
    ),
    path("standing-authorisations/<int:pk>/", include(_of_authorisation)),
    path("verifications/", web_verifications.VerificationList.as_view(), name="verifications"),
    path(
        "verifications/start/",
        web_verifications.StartVerification.as_view(),
        name="verification-start",
    ),
    path(
        "verifications/<int:pk>/", web_verifications.VerificationPage.as_view(), name="verification"
    ),
]

api_urlpatterns = [
    path("manifests/", manifests.Manifests.as_view()),
    path("manifests/comparisons/", manifests.CompareModes.as_view()),
    path("manifests/previews/", manifests.PreviewManifests.as_view()),
    path("manifests/signatures/", manifests.SignManifests.as_view()),
    path("manifests/<int:pk>/", manifests.OneManifest.as_view()),
    path("manifests/<int:pk>/preview/", manifests.PreviewManifest.as_view()),
    path("manifests/<int:pk>/reestimate/", manifests.EstimateAgain.as_view()),
    path("manifests/<int:pk>/cancel/", manifests.CancelManifest.as_view()),
    path("manifests/<int:pk>/choose/", manifests.ChooseManifest.as_view()),
    path("manifests/<int:pk>/signatures/", manifests.SignManifest.as_view()),
    path("manifests/<int:pk>/undo/", manifests.UndoOfManifest.as_view()),
    path("manifests/<int:pk>/consequences/", api_consequences.Consequences.as_view()),
    path("manifests/<int:pk>/verification/", api_consequences.Verification.as_view()),
    path("manifests/<int:pk>/differences/", api_consequences.Differences.as_view()),
    path("manifests/<int:pk>/differences/csv/", api_consequences.DifferencesFile.as_view()),
    path(
        "manifests/<int:pk>/differences/<str:site>/<day:day>/",
        api_consequences.OneDifference.as_view(),
    ),
    path("manifests/<int:pk>/invoices/", api_consequences.Invoices.as_view()),
    path("manifests/<int:pk>/positions/", api_consequences.Positions.as_view()),
    path("manifests/<int:pk>/crossings/", api_consequences.Crossings.as_view()),
    path("manifests/<int:pk>/notices/", api_consequences.Notices.as_view()),
    path("manifests/<int:pk>/added-meter-points/", api_consequences.AddedMeterPoints.as_view()),
    path("standing-authorisations/", api_authorisations.Authorisations.as_view()),
    path("standing-authorisations/<int:pk>/", api_authorisations.OneAuthorisation.as_view()),
    path(
        "standing-authorisations/<int:pk>/manifests/",
        api_authorisations.PublishedManifests.as_view(),
    ),
    path(
        "standing-authorisations/<int:pk>/signatures/",
        api_authorisations.SignAuthorisation.as_view(),
    ),
    path(
        "standing-authorisations/<int:pk>/revoke/", api_authorisations.RevokeAuthorisation.as_view()
    ),
    path("verifications/", verifications.Verifications.as_view()),
    path("verifications/<int:pk>/", verifications.OneVerification.as_view()),
]
