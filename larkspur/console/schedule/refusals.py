from larkspur.core.refusals import Conflict


class AlreadyLive(Conflict):
    code = "already_live"
    message = (
        "The schedule has been running since {day}, so its go-live day can only be moved "
        "later, while it is paused. Earlier days can be closed, submitted and billed on request."
    )
    field = "go_live"


class ClockIsMoving(Conflict):
    code = "clock_is_moving"
    message = "The clock is still moving, in job {job}. Wait for that to end."


class ScheduleStopped(Conflict):
    code = "schedule_stopped"
    message = (
        "The schedule has stopped, because “{run}” failed in job {run.job_id}. "
        "Retry that job, or pass over the run."
    )


class NoFailedRun(Conflict):
    code = "no_failed_run"
    message = "The schedule has not stopped at a failed run."


class AlreadyPaused(Conflict):
    code = "already_paused"
    message = "The schedule is paused already: {reason}"


class NotPaused(Conflict):
    code = "not_paused"
    message = "The schedule is not paused."
