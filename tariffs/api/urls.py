from django.urls import path

from tariffs.api import assertions, calendars, contracts, customers, plans, sites

urlpatterns = [
    path("assertions/", assertions.Assertions.as_view()),
    path("assertions/<int:number>/", assertions.OneAssertion.as_view()),
    path("assertions/<int:number>/revert/", assertions.Revert.as_view()),
    path("calendars/", calendars.Calendars.as_view()),
    path("calendars/new/template/", calendars.SheetTemplate.as_view()),
    path("calendars/<str:code>/days/", calendars.CalendarDays.as_view()),
    path("calendars/<str:code>/days/<day:day>/", calendars.OneCalendarDay.as_view()),
    path("calendars/<str:code>/export/", calendars.CalendarAsSheet.as_view()),
    path("calendars/<str:code>/patterns/", calendars.Patterns.as_view()),
    path("calendars/<str:code>/exceptions/", calendars.Exceptions.as_view()),
    path("calendars/<str:code>/holidays/", calendars.Holidays.as_view()),
    path("calendars/<str:code>/sheets/", calendars.Sheets.as_view()),
    path("calendars/<str:code>/sheets/<int:id>/file/", calendars.SheetFile.as_view()),
    path("plans/", plans.Plans.as_view()),
    path("plans/<str:code>/", plans.OnePlan.as_view()),
    path("sites/", sites.Sites.as_view()),
    path("sites/bulk/", sites.BulkSites.as_view()),
    path("sites/bulk/sheet/", sites.SiteSheet.as_view()),
    path("sites/<str:code>/", sites.OneSite.as_view()),
    path("sites/<str:code>/move-in/", contracts.MoveIn.as_view()),
    path("sites/<str:code>/move-out/", contracts.MoveOut.as_view()),
    path("sites/<str:code>/end-supply/", contracts.EndSupply.as_view()),
    path("sites/<str:code>/meter-points/", contracts.SiteMeterPoints.as_view()),
    path("contracts/", contracts.Contracts.as_view()),
    path("links/", contracts.Links.as_view()),
    path("placements/", contracts.Placements.as_view()),
    path("customers/", customers.Customers.as_view()),
    path("customers/<str:code>/", customers.OneCustomer.as_view()),
]
