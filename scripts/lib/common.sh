# Shared by the scripts: finding the project, installing what is missing, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# A program is named "command:package": any copy on PATH will do.
build_packages=(cc:gcc c++:g++ cmake:cmake ninja:ninja-build pkg-config:pkg-config node:nodejs npm:npm
    libc6-dev libre2-dev libisal-dev libzstd-dev liblz4-dev libsqlite3-dev libmicrohttpd-dev libcairo2-dev fonts-dejavu-core
    clang:clang wasm-ld:lld wasi-libc libclang-rt-dev-wasm32)
test_packages=(chromium-headless-shell:chromium-headless-shell
    clang-format:clang-format clang-tidy:clang-tidy chromium:chromium gzip:gzip
    zstd:zstd sqlite3:sqlite3 pdftotext:poppler-utils dot:graphviz curl:curl libcmocka-dev)
deb_packages=(dpkg-shlibdeps:dpkg-dev file:file)
install_test_packages=(zsh:zsh groff:groff-base)
fuzz_packages=(libclang-rt-dev libcmocka-dev)
mpi_packages=(mpich libmpich-dev)
window_packages=(libwebkit2gtk-4.1-dev librsvg2-common)
window_test_packages=(Xvfb:xvfb openbox:openbox xdotool:xdotool xclip:xclip xprop:x11-utils
    import:imagemagick desktop-file-validate:desktop-file-utils)
bench_packages=(chromium:chromium gzip:gzip zstd:zstd /usr/bin/time:time dot:graphviz)

say() {
    echo "$*" >&2
}

has_command() {
    command -v "$1" >/dev/null
}

# Without dpkg, a library is known by its pkg-config name. Other packages are taken on trust.
has_package() {
    case $1 in
    *:*) has_command "${1%%:*}" ;;
    *)
        if has_command dpkg-query; then
            [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
        else
            case $1 in
            libisal-dev | libzstd-dev | liblz4-dev | libmicrohttpd-dev) pkg-config "${1%-dev}" ;;
            libcairo2-dev) pkg-config cairo ;;
            libcmocka-dev) pkg-config cmocka ;;
            libsqlite3-dev) pkg-config sqlite3 ;;
            libre2-dev) pkg-config re2 ;;
            libwebkit2gtk-4.1-dev) pkg-config webkit2gtk-4.1 ;;
            esac 2>/dev/null
        fi
        ;;
    esac
}

install_packages() {
    local missing=() package sudo=()
    for package in "$@"; do
        has_package "$package" || missing+=("${package#*:}")
    done
    ((${#missing[@]})) || return 0
    if ! has_command apt-get || { ((EUID)) && ! has_command sudo; }; then
        say "Install these, or what your system calls them, and run this again:"
        say "  ${missing[*]}"
        exit 2
    fi
    ((EUID == 0)) || sudo=(sudo)
    say "Installing: ${missing[*]}"
    # Standard input may be a trace, and standard output is read for the address.
    "${sudo[@]}" apt-get update -qq </dev/null >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# install_from_conda FOLDER PACKAGE, for what Debian does not have. Fails without micromamba.
install_from_conda() {
    has_command micromamba || return 1
    say "Installing $2 in $1"
    micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge \
        --no-deps "$2" </dev/null >&2
}

install_node_packages() {
    local stamp=$root/node_modules/.installed-lock
    cmp -s "$root/package-lock.json" "$stamp" && return
    say "Installing the npm packages"
    (cd "$root" && npm ci --include=dev --ignore-scripts --loglevel=error </dev/null >&2)
    cp "$root/package-lock.json" "$stamp"
}

# build_in FOLDER [CMAKE_OPTION...]; the variable `targets` may name what to build.
build_in() {
    local folder=$root/$1
    shift
    cmake -G Ninja -S "$root" -B "$folder" -DFERMATA_WASM_FOLDER="$root/build/wasm" \
        --log-level=WARNING "$@" </dev/null >/dev/null
    # shellcheck disable=SC2086
    ninja -C "$folder" ${targets:-} </dev/null >&2
}

build_native() {
    install_packages "${build_packages[@]}"
    install_node_packages
    build_in build "$@"
}
