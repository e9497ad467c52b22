"""The page kit. docs/pages-and-api.md shows how to use it."""

from django.urls import register_converter

from larkspur.core.web.converters import DayConverter

register_converter(DayConverter, "day")
