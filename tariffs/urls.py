from django.urls import path

from tariffs.api.urls import urlpatterns as api_urlpatterns
from tariffs.web.plan_editor import views as plan_editor
from tariffs.web.views import (
    assertions,
    calendar_changes,
    calendars,
    customers,
    plans,
    price_series,
    sites,
)

__all__ = ["api_urlpatterns", "urlpatterns"]

_PAGES = [
    ("assertions/", assertions.AssertionList, "assertions"),
    ("assertions/<int:number>/", assertions.AssertionPage, "assertion"),
    ("assertions/<int:number>/revert/", assertions.Revert, "assertion-revert"),
    ("calendars/", calendars.CalendarList, "calendars"),
    ("calendars/new/", calendar_changes.AddCalendar, "calendar-add"),
    ("calendars/new/sheet/", calendar_changes.AddCalendarFromSheet, "calendar-add-sheet"),
    ("calendars/new/template/", calendars.SheetTemplate, "calendar-template"),
    ("calendars/<str:code>/", calendars.YearPage, "calendar"),
    ("calendars/<str:code>/<int:year>/", calendars.YearPage, "calendar-year"),
    ("calendars/<str:code>/<int:year>/<int:month>/", calendars.MonthPage, "calendar-month"),
    ("calendars/<str:code>/days/<day:day>/", calendars.DayPage, "calendar-day"),
    ("calendars/<str:code>/pattern/", calendar_changes.SetPattern, "calendar-pattern"),
    ("calendars/<str:code>/exception/", calendar_changes.DeclareException, "calendar-exception"),
    ("calendars/<str:code>/holidays/", calendar_changes.DeclareHolidays, "calendar-holidays"),
    ("calendars/<str:code>/sheet/", calendar_changes.LoadSheet, "calendar-sheet"),
    ("calendars/<str:code>/sheets/<int:id>/", calendars.SheetFile, "calendar-sheet-file"),
    ("plans/", plans.PlanList, "plans"),
    ("plans/new/", plans.AddPlan, "plan-add"),
    ("plans/new/charges/", plan_editor.BuildPlan, "plan-build"),
    ("plans/new/import/", plan_editor.ImportPlan, "plan-import"),
    ("plans/new/rise/", plans.RaisePrices, "plans-raise"),
    ("plans/<str:code>/", plans.PlanPage, "plan"),
    ("plans/<str:code>/charges/", plan_editor.EditCharges, "plan-charges"),
    ("plans/<str:code>/terms/", plans.SetTerms, "plan-terms"),
    ("price-series/", price_series.SeriesList, "price-series"),
    ("price-series/new/", price_series.AddSeries, "series-add"),
    ("price-series/<str:code>/", price_series.SeriesMonth, "series"),
    ("price-series/<str:code>/months/<day:day>/", price_series.SeriesMonth, "series-month"),
    ("price-series/<str:code>/days/<day:day>/", price_series.SeriesDayPage, "series-day"),
    ("price-series/<str:code>/sheet/", price_series.LoadPrices, "series-sheet"),
    ("price-series/<str:code>/sheets/<int:id>/", price_series.PriceSheetFile, "series-sheet-file"),
    ("sites/", sites.SiteList, "sites"),
    ("sites/new/", sites.AddSite, "site-add"),
    ("sites/bulk/", sites.LoadSites, "sites-load"),
    ("sites/bulk/template/", sites.SitesTemplate, "sites-template"),
    ("sites/<str:code>/plan/", sites.ChangePlan, "site-plan"),
    ("sites/<str:code>/move-in/", sites.MoveIn, "site-move-in"),
    ("sites/<str:code>/move-out/", sites.MoveOut, "site-move-out"),
    ("sites/<str:code>/end-supply/", sites.EndSupply, "site-end-supply"),
    ("sites/<str:code>/add-meter-point/", sites.AddMeterPoint, "site-add-meter-point"),
    ("sites/<str:code>/relink/", sites.Relink, "site-relink"),
    ("sites/<str:code>/direction/", sites.CorrectDirection, "site-direction"),
    ("sites/<str:code>/billing-cycle/", sites.ChangeCycle, "site-billing-cycle"),
    ("sites/<str:code>/details/", sites.EditSite, "site-details"),
    ("sites/<str:code>/node/", sites.ChangeNode, "site-node"),
    ("customers/", customers.CustomerList, "customers"),
    ("customers/<str:code>/edit/", customers.EditContact, "customer-edit"),
]

urlpatterns = [path(route, page.as_view(), name=name) for route, page, name in _PAGES]
