from larkspur.core.models import Job, User
from larkspur.core.web.filters import CodeFilter


def test_a_code_is_found_in_any_case_unless_a_record_has_that_very_code():
    for name in ("SITE-1", "Site-1", "SITE-2"):
        Job.objects.create(title=name, started_by=User.objects.create(username=name))

    def found(field, typed):
        return sorted(job.title for job in CodeFilter(field).filter(Job.objects.all(), typed))

    for field in ("started_by__username", "title"):
        assert found(field, "site-2") == ["SITE-2"]
        assert found(field, "Site-1") == ["Site-1"]
        assert found(field, "site-1") == ["SITE-1", "Site-1"]
        assert found(field, "site") == []
