"""Steps that preview, sign and decline manifests."""

from datetime import date

from tests.stories.corrections.steps.story import Story, days_of, spoken

SIGNERS = ("analyst", "billing_lead")
DECIDED = ("published", "cancelled")


class Manifests(Story):
    def undecided(self):
        return [m for m in reversed(self.office.all("manifests/")) if m["state"] not in DECIDED]

    def cause_of(self, manifest):
        """Return the step that a manifest was drafted for, if there is one."""
        causes = (e.step for e in self.entered.values() if e.assertion == manifest["drafted_for"])
        return next(causes, None)

    def decide(self, cause, how):
        for manifest in self.undecided():
            if self.cause_of(manifest) is cause:
                getattr(self, how)(manifest)
                break

    def preview(self, manifest):
        if manifest["state"] == "awaiting_signatures":
            return manifest
        self.tell(f"Preview {self._name(manifest)}")
        path = f"manifests/{manifest['id']}/"
        self.office.send("analyst", f"{path}preview/")
        self.previewed[manifest["id"]] = self.entries.copy()
        manifest = self.office.get(path)
        if manifest["state"] == "refused" and manifest["refusal"]["code"] == "nothing_released":
            self.decline(manifest)  # Its days have lost their supply. The reads are released later.
            return self.office.get(path)
        assert manifest["state"] != "refused", f"The preview was refused: {manifest['refusal']}"
        return manifest

    def sign(self, manifest):
        """Give the next signature, after a preview if one is needed."""
        manifest = self.preview(manifest)
        if manifest["state"] in DECIDED:
            return manifest
        role = SIGNERS[len(manifest["signatures"])]
        self.tell(f"The {role.replace('_', ' ')} signs {self._name(manifest)}")
        path = f"manifests/{manifest['id']}/"
        quoted = {name: manifest[name] for name in ("digest", "boundaries")}
        with self.unless("manifest_stale"):
            signed = self.office.send(role, f"{path}signatures/", role=role, **quoted)
            if signed["state"] == "published" and signed["horizon"]:
                changed = self.office.all(f"{path}differences/")
                site_days = [(each["site"], date.fromisoformat(each["day"])) for each in changed]
                entry = self.entered[self.cause_of(signed)]
                self.calculator.sign(entry, site_days, self.previewed[signed["id"]])
            return signed
        return self.office.get(path)

    def publish(self, manifest):
        name, first_line = self._name(manifest), len(self.story)
        for _ in range(2 * len(SIGNERS)):
            if manifest["state"] not in DECIDED:
                manifest = self.sign(manifest)
        assert manifest["state"] in DECIDED, f"Signing leaves {name} {manifest['state']}"
        self.story[first_line:] = [f"Preview and sign {name}: it is {manifest['state']}"]

    def decline(self, manifest):
        self.tell(f"Decline {self._name(manifest)}")
        self.office.send("analyst", f"manifests/{manifest['id']}/cancel/", reason="Let it stay")
        if manifest["horizon"]:
            self.calculator.decline(self.entered[self.cause_of(manifest)], *days_of(manifest))

    def _name(self, manifest):
        if not manifest["horizon"]:
            return "the release"
        cause = self.cause_of(manifest)
        first_day, last_day = map(spoken, days_of(manifest))
        what = f"{' and '.join(manifest['subjects'])}, {first_day} to {last_day}"
        return f"the draft{f' for {self.entered[cause].line}' if cause else ''} ({what})"
