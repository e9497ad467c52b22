from django.urls import path

from larkspur.console.demo import web

urlpatterns = [
    path("demo/export/", web.ExportFile.as_view(), name="demo-export"),
    path("demo/switch/", web.SwitchUser.as_view(), name="demo-switch"),
    path("demo/reset/", web.Reset.as_view(), name="demo-reset"),
]
api_urlpatterns = [path("demo/export/", web.DemoExport.as_view())]
