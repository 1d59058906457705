# clang-format on all C, and clang-tidy on each source (with the headers that it includes) in the
# default build. The core's sources are tidied again with both switches on if they test one, or
# include a header that does. lib/pixelmove.c is not tidied, since it only lists the others.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
C_FOLDERS := include lib demos benchmarks tests
FILES ?= flags.h $(wildcard $(foreach depth,* */* */*/*,$(addsuffix /$(depth).[ch],$(C_FOLDERS)))) \
    $(wildcard benchmarks/peers/*.cpp)

# $(call core_files_with,PATTERNS,EXTENSION)
core_files_with = $(shell grep -lsF $(addprefix -e ,$1) lib/core/*/*.$2)
SWITCHES := TWO_DIMENSIONAL NO_FLAGS
SWITCHED_HEADERS := $(notdir $(call core_files_with,$(SWITCHES),h))
SWITCHED_SOURCES := $(call core_files_with,$(SWITCHES) $(SWITCHED_HEADERS),c)
LINTED := $(patsubst $(CURDIR)/%,%,$(abspath $(FILES)))
TIDY_DEFAULT := $(addprefix tidy/default/,$(filter-out lib/pixelmove.c,$(filter %.c,$(LINTED))))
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
