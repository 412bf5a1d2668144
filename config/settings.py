"""Settings, from the environment. Every variable is optional."""

from pathlib import Path

import environ

env = environ.Env()

BASE_DIR = Path(__file__).resolve().parent.parent

TURNPOST_DATA_DIR = Path(env.str("TURNPOST_DATA_DIR", ".turnpost")).resolve()
TURNPOST_BASE_URL = env.str("TURNPOST_BASE_URL", "http://127.0.0.1:8000").rstrip("/")
TURNPOST_MAIL_ADDRESS = env.str("TURNPOST_MAIL_ADDRESS", "play@turnpost.localhost").lower()
TURNPOST_HOSTS = env.list("TURNPOST_HOSTS", default=["anyone"])
TURNPOST_RATE_LIMITS = env.str("TURNPOST_RATE_LIMITS", "on") != "off"
TURNPOST_LOCAL_MAILBOX = not env.str("EMAIL_URL", "")

SECRET_KEY = env.str("SECRET_KEY", "until-the-generated-key-lands")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "testserver"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "config",
    "games",
    "notifications",
    "api",
    "web",
]
MIDDLEWARE = ["django.middleware.security.SecurityMiddleware"]
ROOT_URLCONF = "config.urls"
STATIC_URL = "/static/"
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]

DATABASES = {"default": env.db("DATABASE_URL", f"sqlite:///{TURNPOST_DATA_DIR}/turnpost.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
TIME_ZONE = "UTC"
