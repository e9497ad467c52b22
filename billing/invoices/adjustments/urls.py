from django.urls import path

from billing.invoices.adjustments import api, web

urlpatterns = [
    path("adjustments/", web.AdjustmentList.as_view(), name="adjustments"),
    path("adjustments/add/", web.AddAdjustment.as_view(), name="adjustment-add"),
    path("adjustments/sheet/", web.LoadAdjustments.as_view(), name="adjustments-load"),
    path("adjustments/approve/", web.ApproveAdjustments.as_view(), name="adjustments-approve"),
    path("adjustments/limit/", web.SetLimit.as_view(), name="adjustments-limit"),
    path("adjustments/<int:pk>/", web.AdjustmentPage.as_view(), name="adjustment"),
    path("adjustments/<int:pk>/reject/", web.RejectAdjustment.as_view(), name="adjustment-reject"),
    path("adjustments/<int:pk>/end/", web.EndAdjustment.as_view(), name="adjustment-end"),
    path("adjustments/<int:pk>/undo/", web.UndoAdjustment.as_view(), name="adjustment-undo"),
    path("adjustments/<int:pk>/issue/", web.IssueAlone.as_view(), name="adjustment-issue"),
]

api_urlpatterns = [
    path("adjustments/", api.Adjustments.as_view()),
    path("adjustments/sheets/", api.LoadAdjustments.as_view()),
    path("adjustments/limit/", api.Limit.as_view()),
    path("adjustments/<int:pk>/", api.OneAdjustment.as_view()),
    path("adjustments/<int:pk>/approve/", api.ApproveAdjustment.as_view()),
    path("adjustments/<int:pk>/reject/", api.RejectAdjustment.as_view()),
    path("adjustments/<int:pk>/end/", api.EndAdjustment.as_view()),
    path("adjustments/<int:pk>/undo/", api.UndoAdjustment.as_view()),
    path("adjustments/<int:pk>/issue/", api.IssueAlone.as_view()),
]
