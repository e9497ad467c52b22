"""The OpenAPI schema, and the page that shows it."""

from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import IsAuthenticated

from larkspur.core.api.access import BearerToken
from larkspur.core.web.pages import Page


class Schema(SpectacularJSONAPIView):
    authentication_classes = [BearerToken, SessionAuthentication]
    permission_classes = [IsAuthenticated]


class Reference(Page):
    title = "REST API"
    template_name = "core/api.html"
