"""Pages, sign-in and the REST API."""

from larkspur.settings.environment import TEMPLATES_DIR, env

ROOT_URLCONF = "larkspur.urls"
USE_I18N = False

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "larkspur.core.web.middleware.AppendSlashOnGet",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "larkspur.core.web.middleware.BadInput",
    "larkspur.core.web.middleware.ReadersOnly",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "larkspur.core.templatetags.kit"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "larkspur.console.web.navigation.context",
            ],
        },
    }
]
FORM_RENDERER = "larkspur.core.web.forms.Renderer"
CSRF_FAILURE_VIEW = "larkspur.core.web.errors.form_expired"
ABSOLUTE_URL_OVERRIDES = {"core.user": lambda user: f"/users/{user.pk}/"}
FILTERS_EMPTY_CHOICE_LABEL = "Any"

# Served from where they are installed, so there is no `collectstatic` step to forget.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "connect-src": ["'self'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

# In PostgreSQL, so that all processes count sign-in attempts together, with or without Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 12 * 3600
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator"},
]

ACCOUNT_ADAPTER = "larkspur.core.accounts.web.sign_in.Accounts"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
ACCOUNT_SESSION_REMEMBER = True
ALLAUTH_TRUSTED_PROXY_COUNT = env.int("LARKSPUR_PROXY_COUNT", 0)

MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_FORMS = {
    "activate_totp": "larkspur.core.accounts.web.forms.EnrolCodeForm",
    "authenticate": "larkspur.core.accounts.web.forms.SignInCodeForm",
    "reauthenticate": "larkspur.core.accounts.web.forms.ConfirmCodeForm",
}
MFA_TOTP_ISSUER = "Larkspur"
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True  # Only admins set addresses.
LARKSPUR_SIGNERS_NEED_TOTP = env.bool("LARKSPUR_SIGNERS_NEED_TOTP", False)

SOCIALACCOUNT_ADAPTER = "larkspur.core.accounts.web.single_sign_on.Adapter"
SOCIALACCOUNT_QUERY_EMAIL = True
if _issuer := env.str("LARKSPUR_OIDC_ISSUER", ""):
    _provider = {
        "provider_id": "sso",
        "name": env.str("LARKSPUR_OIDC_NAME", "single sign-on"),
        "client_id": env.str("LARKSPUR_OIDC_CLIENT_ID"),
        "secret": env.str("LARKSPUR_OIDC_CLIENT_SECRET"),
        "settings": {"server_url": _issuer.rstrip("/"), "oauth_pkce_enabled": True},
    }
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_provider]}}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["larkspur.core.api.access.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["larkspur.core.api.access.ByRole"],
    "DEFAULT_PARSER_CLASSES": [
        "larkspur.core.api.parsers.ExactJSONParser",
        "rest_framework.parsers.MultiPartParser",
        "larkspur.core.api.parsers.FormOrJSONParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "larkspur.core.api.parsers.AnyAccept",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "larkspur.core.api.pagination.Cursor",
    "DEFAULT_SCHEMA_CLASS": "larkspur.core.api.schema.RouteSchema",
    "EXCEPTION_HANDLER": "larkspur.core.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,
}
KNOX_TOKEN_MODEL = "knox.AuthToken"
REST_KNOX = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_PREFIX": "lark_"}
SPECTACULAR_SETTINGS = {
    "TITLE": "Larkspur",
    "VERSION": "1",
    "DESCRIPTION": (
        "Decimals are exact strings. Days are ISO dates. Instants carry an offset. The header "
        "`Larkspur-Ignored` names any field, filter or sheet column that was sent and not used."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # Choices stay inline: many apps have a `state`.
    "PATH_CONVERTER_OVERRIDES": {"day": {"type": "string", "format": "date"}},
}
