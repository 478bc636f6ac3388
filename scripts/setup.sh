# Shared by run, test and bench. Everything here writes to standard error.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

# Installs Debian packages that are missing, or says how to.
need_packages() {
    local missing=() package as_root=()
    if ! command -v dpkg-query >/dev/null; then
        [ -e "$venv" ] || echo "Muster needs your system's equivalents of: $*" >&2
        return
    fi
    for package in "$@"; do
        [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        as_root=(sudo -n)
        if ! sudo -n true 2>/dev/null; then
            echo "Muster needs some system packages. Run this, then try again:" >&2
            echo "  sudo apt-get update && sudo apt-get install ${missing[*]}" >&2
            exit 2
        fi
    fi
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Installs a lock file into an environment, unless that very file is installed.
need_locked() {
    local folder=$1 lock=$2 stamp=$1/installed-${2##*/} python
    cmp -s "$lock" "$stamp" && return
    echo "Installing ${lock#"$root"/}" >&2
    python=$(command -v python3.10 || command -v python3)
    if ! "$python" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 10))'; then
        echo "Muster needs Python 3.10 with venv: sudo apt-get install python3.10-venv" >&2
        exit 2
    fi
    [ -x "$folder/bin/pip" ] || "$python" -m venv "$folder" >&2
    "$folder/bin/pip" install --quiet --disable-pip-version-check -r "$lock" >&2
    cp "$lock" "$stamp"
}

need_product() {
    need_packages libpango-1.0-0 libpangoft2-1.0-0 \
        fonts-dejavu-core fonts-noto-core fonts-ipafont-gothic fonts-wqy-microhei
    need_locked "$venv" "$root/requirements/run.txt"
}

need_postgresql_client() {
    need_packages libpq-dev gcc
    need_locked "$venv" "$root/requirements/postgresql.txt"
}
