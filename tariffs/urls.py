from tariffs.api.urls import urlpatterns as api_urlpatterns

urlpatterns = []
__all__ = ["api_urlpatterns", "urlpatterns"]
