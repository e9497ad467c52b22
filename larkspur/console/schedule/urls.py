from django.urls import path

from larkspur.console.schedule import api, web

urlpatterns = [
    path("schedule/", web.SchedulePage.as_view(), name="schedule"),
    path("schedule/go-live/", web.SetGoLive.as_view(), name="go-live"),
    path("schedule/pause/", web.PauseSchedule.as_view(), name="schedule-pause"),
    path("schedule/resume/", web.ResumeSchedule.as_view(), name="schedule-resume"),
    path("schedule/clock/", web.MoveClock.as_view(), name="clock-move"),
    path("schedule/pass-over/", web.PassOver.as_view(), name="schedule-pass-over"),
]

api_urlpatterns = [
    path("clock/", api.Clock.as_view()),
    path("schedule/", api.Schedule.as_view()),
    path("schedule/pause/", api.PauseSchedule.as_view()),
    path("schedule/resume/", api.ResumeSchedule.as_view()),
    path("schedule/runs/", api.Runs.as_view()),
    path("schedule/pass-over/", api.PassOver.as_view()),
]
