"""Settings. Hosts change them through the environment: see docs/hosting.md."""

import os
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from rpg_site import state
from rules.errors import Unreadable
from rules.values import OneOf, Spec, Whole


def _setting(name: str, spec: Spec, default: str) -> Any:
    try:
        return spec.read(os.environ.get(name) or default)
    except Unreadable as error:
        raise ImproperlyConfigured(f"{name}: {error}")


def _url(name: str) -> Any:
    try:
        url = urlsplit(os.environ[name].strip())
        url.port
    except ValueError:
        raise ImproperlyConfigured(f"{name}: its host or port cannot be read.")
    return url


ROOT = Path(__file__).resolve().parent.parent
DATA_DIR = state.data_dir()
MUSTER_SECRET_KEY = os.environ.get("MUSTER_SECRET_KEY", "").strip()
if 0 < len(MUSTER_SECRET_KEY) < 50:
    raise ImproperlyConfigured("MUSTER_SECRET_KEY must be 50 characters or more.")
SECRET_KEY = MUSTER_SECRET_KEY or state.secret_key(DATA_DIR)
DEBUG = False

MUSTER_OPEN_SIGNUP = (
    _setting("MUSTER_SIGNUP", OneOf("choice", ("open", "invite")), "open") == "open"
)
MUSTER_GUEST_DAYS = _setting("MUSTER_GUEST_DAYS", Whole(0, 3650), "0")

MUSTER_URL = os.environ.get("MUSTER_URL", "").strip().rstrip("/")
ALLOWED_HOSTS = ["*"]
if MUSTER_URL:
    _address = _url("MUSTER_URL")
    if _address.scheme != "https" or not _address.hostname or _address.path.strip("/"):
        raise ImproperlyConfigured(
            "MUSTER_URL must look like https://muster.example.org"
        )
    ALLOWED_HOSTS = [_address.hostname]
    CSRF_TRUSTED_ORIGINS = [MUSTER_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
# HSTS for subdomains and preloading bind other hosts too, so the proxy decides.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

MUSTER_SENDS_MAIL = bool(os.environ.get("EMAIL_URL"))
if MUSTER_SENDS_MAIL:
    _mail = _url("EMAIL_URL")
    if not MUSTER_URL or _mail.scheme not in ("smtp", "smtps") or not _mail.hostname:
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp://user:password@host:587, and needs"
            " MUSTER_URL for the links that it sends."
        )
    EMAIL_HOST, EMAIL_USE_SSL = _mail.hostname, _mail.scheme == "smtps"
    EMAIL_PORT = _mail.port or (465 if EMAIL_USE_SSL else 587)
    EMAIL_HOST_USER = unquote(_mail.username or "")
    EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
    EMAIL_USE_TLS = not EMAIL_USE_SSL and EMAIL_HOST not in ("localhost", "127.0.0.1")
    EMAIL_BACKEND = "rpg_site.mail.EmailBackend"
    EMAIL_TIMEOUT = 20
    DEFAULT_FROM_EMAIL = os.environ.get("EMAIL_FROM") or f"muster@{ALLOWED_HOSTS[0]}"

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "rpg_site.sqlite",
        "NAME": DATA_DIR / "muster.sqlite3",
        "OPTIONS": {"timeout": 60},
        "CONN_MAX_AGE": None,
    }
}
if _database := os.environ.get("DATABASE_URL", "").strip():
    if _url("DATABASE_URL").scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql://")
    DATABASES["default"] = dj_database_url.parse(
        _database, "django.db.backends.postgresql", 600
    )
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "rpg_site.operations",  # first, since some of its commands replace Django's
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "crispy_forms",
    "crispy_bootstrap5",
    "rpg_site.accounts",
    "characters",
]
MIDDLEWARE = [
    "characters.turns.note_requests",
    "rpg_site.middleware.front_door",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "rpg_site.middleware.adopt_shared_cookie",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "rpg_site.middleware.note_visits",
    "characters.pages.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "rpg_site.urls"
WSGI_APPLICATION = "rpg_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ROOT / "templates"],
        "OPTIONS": {"environment": "rpg_site.templating.environment"},
    },
    # For crispy-forms' own templates.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ROOT / "static"]
STATICFILES_STORAGE = "whitenoise.storage.CompressedManifestStaticFilesStorage"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "sign-in", "mine", "home"
SESSION_COOKIE_AGE = 3650 * 24 * 3600  # A guest's session is their key.
# Cookies ignore ports, so two installations on one host need names of their own.
SESSION_COOKIE_NAME = (
    "muster_" + sha256(f"cookie{SECRET_KEY}".encode()).hexdigest()[:10]
)
CSRF_COOKIE_NAME = "muster_csrf"
CSRF_FAILURE_VIEW = "rpg_site.errors.csrf_failure"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = AXES_LOCK_OUT_BY_COMBINATION_USER_AND_IP = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AXES_USERNAME_CALLABLE = "rpg_site.accounts.views.attempted_name"
AXES_LOCKOUT_CALLABLE = "rpg_site.errors.locked_out"

CSP_DEFAULT_SRC = CSP_FORM_ACTION = ("'self'",)
CSP_IMG_SRC = ("'self'", "data:")
CSP_OBJECT_SRC = CSP_BASE_URI = CSP_FRAME_ANCESTORS = ("'none'",)

MUSTER_REQUEST_BYTES = 50_000_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 20_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "rpg_site.logs.RoutesOnly",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "muster": {"level": "INFO"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
