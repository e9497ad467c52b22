from larkspur.core.web.pages import Page


class Home(Page):
    title = "Home"
    template_name = "console/home.html"
