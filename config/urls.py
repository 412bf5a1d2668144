from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("api/", include("api.urls")),
    path("", include("notifications.urls")),
    path("admin/", admin.site.urls),
]
