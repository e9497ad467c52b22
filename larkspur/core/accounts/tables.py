from larkspur.core.web import formats, markup, tables


class UserTable(tables.Table):
    username = tables.Column("Name", linkify=True)
    first_name = tables.TextColumn("Full name")
    roles = tables.Column(orderable=False)
    email = tables.Column("Email")
    is_active = tables.Column("State")
    last_login = tables.InstantColumn("Last sign-in")

    def render_roles(self, value: list[str]) -> str:
        return formats.role_names(value)

    def render_is_active(self, value: bool) -> str:
        return markup.badge("active" if value else "deactivated")


class TokenTable(tables.Table):
    name = tables.Column()
    user = tables.Column(linkify=True, order_by="user__username")
    state = tables.StateColumn(orderable=False)
    issued_by = tables.UserColumn("issued_by")
    issued_at = tables.InstantColumn("Issued")
    expires_at = tables.InstantColumn("Expires")
