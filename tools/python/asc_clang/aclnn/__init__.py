# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Makes the libraries through which programs call operators as aclnn functions."""
