from django.urls import path

from larkspur.console.schedule import api, views

urlpatterns = [
    path("schedule/", views.SchedulePage.as_view(), name="schedule"),
    path("schedule/go-live/", views.SetGoLive.as_view(), name="go-live"),
    path("schedule/clock/", views.MoveClock.as_view(), name="clock-move"),
    path("schedule/pass-over/", views.PassOver.as_view(), name="schedule-pass-over"),
]

api_urlpatterns = [
    path("clock/", api.Clock.as_view()),
    path("schedule/", api.Schedule.as_view()),
    path("schedule/runs/", api.Runs.as_view()),
    path("schedule/pass-over/", api.PassOver.as_view()),
]
