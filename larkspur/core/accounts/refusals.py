from larkspur.core.refusals import Conflict, Refusal


class BadDetail(Refusal):
    code = "invalid"
    message = "{fault}"


class NameTaken(Conflict):
    code = "name_taken"
    message = "There is already a user called {name}."
    field = "name"


class EmailTaken(Conflict):
    code = "email_taken"
    message = "{other} already has this address. Single sign-on needs each to be one person's."
    field = "email"


class OtherIdentityLinked(Conflict):
    code = "other_identity_linked"
    message = (
        "The user with your address is linked to another identity. If that user is you, give an "
        "admin your identity: {identity}"
    )


class IdentityTaken(Conflict):
    code = "identity_taken"
    message = "That identity is linked to {other}. An admin can unlink it from them."
    field = "identity"


class UnknownRoles(Refusal):
    code = "unknown_roles"
    message = "Choose one or more of these roles: {known}."
    field = "roles"


class EditedMeanwhile(Conflict):
    code = "edited_meanwhile"
    message = "Someone else changed {user} after you began. Open it afresh to see their change."


class LastAdmin(Conflict):
    code = "last_admin"
    message = "{user} is the only admin. Make someone else an admin first."


class UserDeactivated(Conflict):
    code = "user_deactivated"
    message = "{user} is deactivated. Reactivate them first."
    field = "user"


class NoPassword(Refusal):
    code = "no_password"
    message = "You use single sign-on and have no password here. An admin can give you one."
    status = 403


class BadLifetime(Refusal):
    code = "bad_lifetime"
    message = "A token lasts from 1 to {most} days."
    field = "days"


class AlreadySetUp(Conflict):
    code = "already_set_up"
    message = "This installation has an admin already. Ask them for an account."


class WrongSetupCode(Refusal):
    code = "wrong_setup_code"
    message = "That is not the set-up code. It is in the link that `larkspur serve` prints."
    field = "code"
    status = 403


class SecondFactorRequired(Refusal):
    code = "second_factor_required"
    message = (
        "Signers must use an authenticator app. "
        "Set one up under “Two-factor sign-in” in your menu, then sign again."
    )
    status = 403
