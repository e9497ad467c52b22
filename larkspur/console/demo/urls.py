from django.urls import path

from larkspur.console.demo import views

urlpatterns = [
    path("demo/export/", views.ExportFile.as_view(), name="demo-export"),
    path("demo/switch/", views.SwitchUser.as_view(), name="demo-switch"),
    path("demo/reset/", views.Reset.as_view(), name="demo-reset"),
]
api_urlpatterns = [path("demo/export/", views.DemoExport.as_view())]
