from django.urls import path

from larkspur.core.documents import web

urlpatterns = [path("retailer/", web.EditRetailer.as_view(), name="retailer")]

api_urlpatterns = [
    path("retailer/", web.RetailerRoute.as_view()),
    path("retailer/specimen/", web.Specimen.as_view()),
]
