# What the scripts share. Sourcing it changes to the repository's root.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_dir=$(realpath -m "${BUILD_DIR:-build-release}")
export JOBS=${JOBS:-$(nproc)}

# install_missing PACKAGE...: installs those of these Debian or Ubuntu packages that are absent.
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "Not Debian or Ubuntu; assuming the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Containers often have NVIDIA's driver without the .icd file that names it. A folder of our own
# then stands in for the system's, which stays as it is.
list_nvidia_driver() {
  local library=libnvidia-opencl.so.1 vendors=$build_dir/opencl-vendors
  [[ $(/sbin/ldconfig -p) == *"$library"* ]] || return 1
  grep -qs "$library" /etc/OpenCL/vendors/*.icd && return
  mkdir -p "$vendors"
  cp /etc/OpenCL/vendors/*.icd "$vendors" 2>/dev/null || true
  echo "$library" >"$vendors/nvidia.icd"
  export OCL_ICD_VENDORS=$vendors/
}

has_driver() {
  [[ -n ${OCL_ICD_VENDORS:-} ]] || list_nvidia_driver ||
    compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null
}

# Installs what the library needs, and PoCL where there is no driver.
install_basics() {
  local packages=(libboost-context-dev libhwy-dev libtbb-dev ocl-icd-opencl-dev opencl-clhpp-headers)
  command -v "${CXX:-c++}" >/dev/null || packages+=(g++)
  command -v cmake >/dev/null || packages+=(cmake)
  command -v ninja >/dev/null || packages+=(ninja-build)
  has_driver || packages+=(pocl-opencl-icd)
  install_missing "${packages[@]}"
}

install_for_tests() {
  install_basics
  install_missing libclblast-dev libgtest-dev libopenmpi-dev openmpi-bin pkg-config
}

# configure OPTION...
configure() {
  cmake -S . -B "$build_dir" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release "$@"
}

# run_tests CTEST_OPTION...
run_tests() {
  ctest --test-dir "$build_dir" -j "$JOBS" --output-on-failure --no-tests=error "$@"
}
