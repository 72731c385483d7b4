# Projects' scripts source this file of the toolkit, which lib/asc stands for.
# asc-clang itself needs no settings.

# shellcheck shell=bash
if [ -n "${BASH_SOURCE:-}${ZSH_VERSION:-}" ]; then
  ASCEND_HOME_PATH=$(cd "$(dirname "${BASH_SOURCE:-$0}")" && pwd)
  export ASCEND_HOME_PATH=${ASCEND_HOME_PATH%/bin}
  export CMAKE_PREFIX_PATH=$ASCEND_HOME_PATH/../..${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  # Packages of operators install themselves here, apart from any for a chip.
  export ASCEND_OPP_PATH=${XDG_DATA_HOME:-$HOME/.local/share}/asc-clang/opp
fi
