from larkspur.core.refusals import Conflict, Refusal


class BadAddress(Refusal):
    code = "bad_webhook_address"
    message = "That address can't be used: {why}."
    field = "url"


class PrivateAddress(Refusal):
    code = "private_webhook_address"
    message = (
        "{host} is not a public address. To post to your own network, set "
        "LARKSPUR_PRIVATE_WEBHOOKS=true."
    )
    field = "url"


class UnknownTypes(Refusal):
    code = "unknown_event_types"
    message = "Choose one or more of these types: {types}."
    field = "types"


class EndpointPaused(Conflict):
    code = "webhook_paused"
    message = "{endpoint} is paused. Resume it first."


class NothingToReplay(Conflict):
    code = "nothing_to_replay"
    message = "{endpoint} has no such messages to send again."
