"""What every other layer stands on: time, roles, jobs, signatures, the log and refusals."""
