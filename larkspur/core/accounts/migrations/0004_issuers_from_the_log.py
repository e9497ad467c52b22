"""Read from the activity log who issued the credentials that users already hold."""

from collections import defaultdict

from django.db import migrations


def read_the_log(apps, schema_editor):
    Issuance, Token = apps.get_model("accounts", "Issuance"), apps.get_model("accounts", "Token")
    users = {f"core.user:{user.pk}": user for user in apps.get_model("core", "User").objects.all()}
    unlogged = {
        user: list(Token.objects.filter(user=user).order_by("-id")) for user in users.values()
    }
    issued = defaultdict(dict)  # For each user, the issuers by kind, or by token.

    def behind(admin):
        """The log doesn't say which credential an admin used, so it may be any that they had."""
        if admin is None:
            return []
        held = (issuers for kind, issuers in issued[admin].items() if kind != "email")
        return list(dict.fromkeys([admin.username, *(name for each in held for name in each)]))

    entries = apps.get_model("core", "Activity").objects.filter(subject__in=users)
    for entry in entries.select_related("actor").order_by("id"):
        user, issuers = users[entry.subject], behind(entry.actor)
        if entry.action == "user.added":
            issued[user].update(password=issuers, email=issuers)
        elif entry.action == "user.password_set" and entry.text != "changed their password":
            issued[user]["password"] = issuers
        elif entry.text.startswith(f"changed {user.username}'s email from "):
            issued[user]["email"] = issuers
        elif entry.action == "user.linked":
            issued[user]["single_sign_on"] = issued[user].get("email", [])
        elif entry.action == "token.issued" and unlogged[user]:
            token = unlogged[user].pop()
            issued[user][token] = token.issuers = issuers
            token.save(update_fields=["issuers"])
    Issuance.objects.bulk_create(
        Issuance(user=user, kind=kind, issuers=issuers)
        for user, held in issued.items()
        for kind, issuers in held.items()
        if isinstance(kind, str) and not (kind == "password" and user.password.startswith("!"))
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_issuers"), ("core", "0004_signature_credentials")]

    operations = [migrations.RunPython(read_the_log, migrations.RunPython.noop)]
