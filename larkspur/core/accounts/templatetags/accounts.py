from django import template

from larkspur.core.accounts.queries import offers_single_sign_on

register = template.Library()
register.simple_tag(offers_single_sign_on)
