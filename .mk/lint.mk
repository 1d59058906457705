# clang-format on all C, and clang-tidy on each source (with the headers that it includes) in the
# default build. The library's sources that test a switch are tidied again with both on, as is
# turn.c, which includes the headers that do.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
C_FOLDERS := include lib demos benchmarks tests
FILES ?= flags.h $(wildcard $(foreach depth,* */* */*/*,$(addsuffix /$(depth).[ch],$(C_FOLDERS)))) \
    $(wildcard benchmarks/peers/*.cpp)

SWITCHED_SOURCES := lib/turn.c $(shell grep -lE 'TWO_DIMENSIONAL|NO_FLAGS' lib/*.c)
LINTED := $(patsubst $(CURDIR)/%,%,$(abspath $(FILES)))
TIDY_DEFAULT := $(addprefix tidy/default/,$(filter %.c,$(LINTED)))
TIDY_CXX := $(addprefix tidy/c++/,$(filter %.cpp,$(LINTED)))
TIDY_SWITCHED := $(addprefix tidy/2d-noflags/,$(filter $(SWITCHED_SOURCES),$(LINTED)))

tidy = $(call run_whole,$(CLANG_TIDY) --quiet $* -- $(PROJECT_FLAGS) -fno-caret-diagnostics \
    $(CPPFLAGS) $(call switch_flags,$1) $(PACKAGE_CFLAGS))

.PHONY: lint lint-format $(TIDY_DEFAULT) $(TIDY_SWITCHED) $(TIDY_CXX)
lint:
	@$(MAKE) -s -k $(PARALLEL) lint-format $(TIDY_DEFAULT) $(TIDY_SWITCHED) $(TIDY_CXX)

lint-format:
	$(call run_whole,$(CLANG_FORMAT) --dry-run --Werror $(LINTED) </dev/null)

tidy/default/%: PACKAGE_CFLAGS = $(call test_flags,--cflags,$(LAYERS))

$(TIDY_DEFAULT): tidy/default/%: %
	$(call tidy,default)

$(TIDY_SWITCHED): tidy/2d-noflags/%: %
	$(call tidy,2d-noflags)

$(TIDY_CXX): tidy/c++/%: %
	$(call run_whole,$(CLANG_TIDY) --quiet $* -- $(PROJECT_CXX_FLAGS) -fno-caret-diagnostics $(CPPFLAGS))
