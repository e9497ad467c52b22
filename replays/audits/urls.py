from django.urls import path

from replays.audits import api
from replays.audits.web import views

urlpatterns = [
    path("audits/", views.AuditList.as_view(), name="audits"),
    path("audits/add/", views.StartAudit.as_view(), name="audit-add"),
    path("audits/<int:pk>/", views.AuditPage.as_view(), name="audit"),
    path("audits/<int:pk>/file/", views.AuditFile.as_view(), name="audit-file"),
    path("audits/<int:pk>/site-days/", views.DayList.as_view(), name="audit-days"),
    path("audits/<int:pk>/sites/", views.SiteList.as_view(), name="audit-sites"),
    path("audits/<int:pk>/nodes/", views.NodeList.as_view(), name="audit-nodes"),
]

api_urlpatterns = [
    path("audits/", api.Audits.as_view()),
    path("audits/<int:pk>/", api.AuditDetail.as_view()),
    path("audits/<int:pk>/file/", api.AuditFile.as_view()),
    path("audits/<int:pk>/site-days/", api.AuditedDays.as_view()),
    path("audits/<int:pk>/sites/", api.AuditedSites.as_view()),
    path("audits/<int:pk>/nodes/", api.AuditedNodes.as_view()),
]
