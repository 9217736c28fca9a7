# What the scripts for other hosts share. Each builds in a folder of its own name, and unpacks there,
# into `root`, the packages that are for another machine or would displace the system's.
# shellcheck shell=bash
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

host=$(basename "$0")
native_dir=$build_dir
build_dir=$build_dir/hosts/$host
root=$build_dir/root
mkdir -p "$root"
# The options that choose the host's compiler. Each script sets them.
toolchain=()

# once NAME COMMAND...: runs the command unless it has succeeded before.
once() {
  [[ -e $root/.$1 ]] && return
  "${@:2}"
  touch "$root/.$1"
}

# private_apt ARCHITECTURE ARGUMENT...: apt-get in the folder `packages`, for a system that has this
# one's sources and nothing installed.
private_apt() {
  local state=$build_dir/apt file
  local options=(-qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o Debug::NoLocking=1
    -o "APT::Sandbox::User=$(id -un)" -o "Dir::State::Lists=$state/lists"
    -o Dir::State::Status=/dev/null -o "Dir::Cache=$state" -o "Dir::Cache::Archives=$build_dir/packages"
    -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$state/sources")
  mkdir -p "$state"/{lists/partial,sources} "$build_dir/packages/partial"
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
    grep -qs 'debian-security\|debian-archive\|/debian \|/ubuntu' "$file" || continue
    sed -E 's/^Types: deb$/& deb-src/; s/^deb (.*)/&\ndeb-src \1/' "$file" >"$state/sources/${file##*/}"
  done
  once lists apt-get "${options[@]}" update
  (cd "$build_dir/packages" && apt-get "${options[@]}" "${@:2}")
}

# Moves the downloaded packages into `root`.
unpack_downloads() {
  local package link
  for package in "$build_dir"/packages/*.deb; do dpkg-deb -x "$package" "$root" && rm "$package"; done
  find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
  done
}

# Like Apple's, this version has no `from_chars` for floating-point numbers.
# shellcheck disable=SC2034 # for the scripts
libcxx=$root/usr/lib/llvm-19
get_libcxx() {
  private_apt "$(dpkg --print-architecture)" download libc++{,abi}{-19-dev,1-19} libunwind-19{,-dev}
  unpack_downloads
}

# get_source PACKAGE [FOLDER]: puts a source package, or one folder of it, into `sources/PACKAGE`.
get_source() {
  private_apt "$(dpkg --print-architecture)" source --download-only "$1"
  mkdir -p "$build_dir/sources/$1"
  tar -xf "$build_dir/packages/$1"_*.orig.tar.?z -C "$build_dir/sources/$1" --strip-components=1 \
    --wildcards "*/${2:-*}"
}

# build_dependency FOLDER OPTION...: builds a CMake project for the host, and installs it in `root`.
build_dependency() {
  local build=$build_dir/dependencies/${1##*/}
  cmake -S "$1" -B "$build" -G Ninja --log-level=ERROR -Wno-dev "${toolchain[@]}" "${@:2}" \
    -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -w" "-DCMAKE_INSTALL_PREFIX=$root/usr"
  cmake --build "$build" -j "$JOBS"
  cmake --install "$build" >/dev/null
}

build_googletest() {
  install_missing googletest
  build_dependency /usr/src/googletest -DBUILD_GMOCK=OFF
}

build_tbb() {
  get_source onetbb
  build_dependency "$build_dir/sources/onetbb" -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF \
    -DTBB_ENABLE_IPO=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON "$@"
}

# A cross-compiler runs on this machine, and so must the bolt-cxx before it.
build_native_step() {
  install_basics
  [[ -e $native_dir/build.ninja ]] || build_dir=$native_dir configure -DBUILD_TESTING=OFF -DBOLT_BUILD_BENCHMARKS=OFF
  cmake --build "$native_dir" -j "$JOBS" --target bolt-cxx
  toolchain+=("-DBOLT_CXX_PROGRAM=$native_dir/tools/bolt-cxx")
}

# test_host [PROGRAM...]: builds and runs these test programs, or all tests.
test_host() {
  configure "${toolchain[@]}" "-DCMAKE_PREFIX_PATH=$root/usr" -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG \
    -DBOLT_WARNINGS_AS_ERRORS=ON -DBOLT_BUILD_{BENCHMARKS,EXAMPLES}=OFF -DBOLT_WITH_MPI=OFF
  cmake --build "$build_dir" -j "$JOBS" --target "${@:-all}"
  local IFS='|'
  run_tests -R "^(${*:-.*})\$"
}
