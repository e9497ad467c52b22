from allauth.account import views as allauth
from csp.decorators import csp_replace
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path

from larkspur.core.accounts import api
from larkspur.core.accounts.web import single_sign_on, views

# Browsers apply `form-action` to the redirect that takes a sign-in to the identity provider.
_may_leave = csp_replace({"form-action": None})

# allauth's own list would add sign-up, password reset and self-chosen email addresses.
_sign_in = [
    path("login/", _may_leave(views.SignIn.as_view()), name="account_login"),
    path("logout/", login_not_required(allauth.logout), name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", views.no_password, name="account_set_password"),
    path("single-sign-on/", _may_leave(single_sign_on.OwnIdentity.as_view()), name="own-identity"),
    path("2fa/", include("allauth.mfa.urls")),
    path(
        "oidc/<provider_id>/login/", _may_leave(single_sign_on.leave), name="openid_connect_login"
    ),
    path(
        "oidc/<provider_id>/login/callback/",
        single_sign_on.come_back,
        name="openid_connect_callback",
    ),
]

urlpatterns = [
    path("accounts/", include(_sign_in)),
    path("setup/", login_not_required(views.Setup.as_view()), name="setup"),
    path("users/", views.UserList.as_view(), name="users"),
    path("users/add/", views.AddUser.as_view(), name="user-add"),
    path("users/<int:pk>/", views.UserPage.as_view(), name="user"),
    path("users/<int:pk>/edit/", views.EditUser.as_view(), name="user-edit"),
    path("users/<int:pk>/password/", views.SetPassword.as_view(), name="user-password"),
    path("users/<int:pk>/remove-totp/", views.RemoveSecondFactor.as_view(), name="user-totp"),
    path("users/<int:pk>/link-identity/", views.LinkIdentity.as_view(), name="user-link"),
    path("users/<int:pk>/unlink-identity/", views.UnlinkIdentity.as_view(), name="user-unlink"),
    path("users/<int:pk>/deactivate/", views.DeactivateUser.as_view(), name="user-deactivate"),
    path("users/<int:pk>/reactivate/", views.ReactivateUser.as_view(), name="user-reactivate"),
    path("tokens/", views.TokenList.as_view(), name="tokens"),
    path("tokens/issue/", views.IssueToken.as_view(), name="token-issue"),
    path("tokens/revoke/", views.RevokeTokens.as_view(), name="tokens-revoke"),
]

api_urlpatterns = [
    path("users/", api.Users.as_view()),
    path("users/<int:pk>/", api.UserDetail.as_view()),
    path("users/<int:pk>/password/", api.SetPassword.as_view()),
    path("users/<int:pk>/remove-totp/", api.RemoveSecondFactor.as_view()),
    path("users/<int:pk>/identity/", api.Identity.as_view()),
    path("users/<int:pk>/deactivate/", api.DeactivateUser.as_view()),
    path("users/<int:pk>/reactivate/", api.ReactivateUser.as_view()),
    path("tokens/", api.Tokens.as_view()),
    path("tokens/<int:pk>/revoke/", api.RevokeToken.as_view()),
]
