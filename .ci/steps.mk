# The steps of .ci/run. They share make's job slots, so that no core waits for a step to end.
# Each build has -Werror, so the tests are also the check for warnings.

MAKEFLAGS += --no-print-directory
# ports is first because it runs one case at a time.
STEPS := ports gcc sanitized sanitized-portable portable samples lint shellcheck
.PHONY: all $(STEPS)
all: $(STEPS)

gcc:
	$(MAKE) setup test BUILD=$(OUT)/gcc CC=gcc CXX=g++ CFLAGS='-O2 -Werror'

# The builds with one switch take the portable path, so each path meets both sides of each switch.
# An open core serves every test, and so is compiled once.
export UBSAN_OPTIONS := print_stacktrace=1
SANITIZED := BUILD=$(OUT)/sanitized CC=clang CFLAGS='-O2 -gline-tables-only -fno-omit-frame-pointer \
    -Werror -DPM_OPEN_CORE -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all'

sanitized:
	$(MAKE) check $(SANITIZED) TWO_DIMENSIONAL=0 NO_FLAGS=0
	$(MAKE) fuzz-seeds $(SANITIZED) TWO_DIMENSIONAL=0 NO_FLAGS=0
	$(MAKE) check $(SANITIZED) TWO_DIMENSIONAL=1 NO_FLAGS=1

sanitized-portable:
	$(MAKE) check $(SANITIZED) TWO_DIMENSIONAL=1 NO_FLAGS=0 CPPFLAGS=-DPM_PORTABLE
	$(MAKE) check $(SANITIZED) TWO_DIMENSIONAL=0 NO_FLAGS=1 CPPFLAGS=-DPM_PORTABLE

portable:
	$(MAKE) libraries BUILD=$(OUT)/portable CC=gcc CFLAGS='-Werror -DPM_PORTABLE'

ports:
	FEW_CASES=1 JOBS=1 sh tests/ports/run.sh $(OUT)/ports gcc clang threads x86

# What a game compiles, with the other compiler.
samples: gcc
	CC=clang CXX=clang++ sh tests/build/test_headers.sh $(OUT)/gcc
	CC=clang sh tests/build/test_docs.sh $(OUT)/gcc

# Large pages save the analyzer a tenth of its time.
lint:
	GLIBC_TUNABLES=glibc.malloc.hugetlb=1 $(MAKE) lint

shellcheck:
	find .ci .mk benchmarks demos tests \( -name run -o -name '*.sh' \) -type f \
	    -exec shellcheck --external-sources --severity=warning {} +
