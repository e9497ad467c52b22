from django.urls import path

from larkspur.console.demo import views

urlpatterns = [path("demo/export/", views.ExportFile.as_view(), name="demo-export")]
api_urlpatterns = [path("demo/export/", views.DemoExport.as_view())]
