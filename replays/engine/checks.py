"""Checking stored site-days against the versions that their own horizons resolve to."""

import numpy as np

from billing.rating.engine.revisions import Revisions, SiteDays
from larkspur.core.engine.columns import day_keys, find
from larkspur.core.engine.halfhours import Flags, Ints
from tariffs.engine.timelines import Reference

CITES = "every decision cites the versions that its horizon resolves to"
WHOLE = "every site-day has one decision for each of its meter points, and no others"
UNMIXED = "no site-day mixes calendar, plan or contract versions"
SAME_MEANING = "no class, multiplier, contract or plan has changed"

_VERSIONS = ("calendar_version", "contract_version", "plan_version")
_TERMS = (*_VERSIONS, "node", "plan", "customer")


def faults(stored: SiteDays, reference: Reference) -> dict[str, Flags]:
    """Return, for each check, the site-days that fail it."""
    return {
        CITES: _miscited(stored, reference),
        WHOLE: _not_whole(stored, reference),
        UNMIXED: _citing_other_than(stored, stored.revisions),
    }


def meaning_changed(before: Revisions, after: Revisions) -> Flags:
    return np.asarray(np.any([getattr(before, name) != getattr(after, name) for name in _TERMS], 0))


def _miscited(stored: SiteDays, reference: Reference) -> Flags:
    revisions = stored.revisions
    terms = reference.terms(revisions.keys, revisions.horizons)
    wrong = np.any([getattr(revisions, name) != getattr(terms, name) for name in _TERMS], axis=0)
    wrong |= _citing_other_than(stored, terms)
    return np.where(revisions.void, revisions.closed & terms.supplied, wrong)


def _citing_other_than(stored: SiteDays, versions: object) -> Flags:
    cited = stored.decisions
    other = [getattr(cited, name) != getattr(versions, name)[cited.row] for name in _VERSIONS]
    return _rows(stored, cited.row[np.any(other, axis=0)])


def _not_whole(stored: SiteDays, reference: Reference) -> Flags:
    """Flag the site-days with a decision missing, repeated or out of place.

    An open site-day has no decision yet for a meter point that has sent nothing.
    """
    revisions, decisions = stored.revisions, stored.decisions
    members = reference.members(revisions.keys, revisions.horizon_contracts)
    decided = day_keys(decisions.meter, decisions.row)
    place = find(decided, members.keys)
    times = np.bincount(place[place >= 0], minlength=len(members))
    amiss = (times > 1) | ((times == 0) & revisions.closed[members.row])
    strays = (place < 0) | (decisions.exports != np.append(members.exports, False)[place])
    strays |= day_keys(decisions.site, decisions.day) != revisions.keys[decisions.row]
    return _rows(stored, np.concatenate([members.row[amiss], decisions.row[strays]]))


def _rows(stored: SiteDays, rows: Ints) -> Flags:
    return np.bincount(rows, minlength=len(stored)) > 0
