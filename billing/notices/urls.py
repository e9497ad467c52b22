from billing.notices.api import urls as api

urlpatterns = []
api_urlpatterns = api.urlpatterns
