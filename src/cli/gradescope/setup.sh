#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"
chmod +x nimgrade run_autograder

# Each argument is a package's name on Debian, then on Fedora.
install() {
    if command -v apt-get >/dev/null; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y "$1"
    else
        dnf install -y "$2"
    fi
}

jdk=@JDK@
languages=" @LANGUAGES@ "
if [[ $languages == *" java "* ]]; then
    have=$(javac -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p' || true)
    if [ "${have:-0}" -lt "$jdk" ]; then
        install "openjdk-$jdk-jdk-headless" "java-$jdk-openjdk-devel"
    fi
fi
if [[ $languages == *" python "* ]] && ! command -v python3 >/dev/null; then
    install python3 python3
fi
if [[ $languages == *" c "* ]] && ! command -v cc >/dev/null; then
    install build-essential gcc
fi
if [[ $languages == *" cpp "* ]] && ! command -v c++ >/dev/null; then
    install build-essential gcc-c++
fi

read -ra junit <<<"@JUNIT@"
for package in "${junit[@]}"; do
    install "$package" "$package"
done

read -ra compilers <<<"@COMPILERS@"
for compiler in "${compilers[@]}"; do
    if ! command -v "$compiler" >/dev/null; then
        # clang++ comes with clang.
        package=${compiler/clang++/clang}
        install "$package" "${package/g++/gcc-c++}"
    fi
done
# For the check of memory. Debian's gcc brings its own.
if [[ $languages == *" c "* || $languages == *" cpp "* ]]; then
    if [[ ${compilers[*]} =~ clang(\+\+)?(-[0-9]+)? ]]; then
        install "libclang-rt${BASH_REMATCH[2]}-dev" compiler-rt || echo "This system has no separate package of clang's sanitizers."
    elif ! command -v apt-get >/dev/null; then
        dnf install -y libasan libubsan
    fi
fi
read -ra packages <<<"@PACKAGES@"
if [ "${#packages[@]}" -gt 0 ]; then
    python3 -m pip --version >/dev/null 2>&1 || install python3-pip python3-pip
    # The image is the autograder's alone, so nothing else depends on its Python.
    PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install "${packages[@]}"
fi
# Also builds Java's class-data archives, so that no student waits for them.
./nimgrade doctor --lab ./lab

zone=@ZONE@
if [ -n "$zone" ] && [ ! -e "/usr/share/zoneinfo/$zone" ]; then
    install tzdata tzdata
fi
