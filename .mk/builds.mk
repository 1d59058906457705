# The four builds, which of them is chosen, and how a source file is compiled in each.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: FORCE

ifneq ($(words $(BUILD)),1)
$(error BUILD must name one folder, with no spaces, not "$(BUILD)")
endif

BUILDS := default 2d noflags 2d-noflags
switches.2d := -DTWO_DIMENSIONAL
switches.noflags := -DNO_FLAGS
switches.2d-noflags := -DTWO_DIMENSIONAL -DNO_FLAGS

# The preprocessor knows best what flags.h and CFLAGS turn on; before `setup` there may be none.
DEFINED := $(shell { $(CC) $(CPPFLAGS) $(CFLAGS) -E -dM flags.h 2>/dev/null || cat flags.h; } | \
    sed -nE 's/^.define +(TWO_DIMENSIONAL|NO_FLAGS)( .*)?$$/\1/p')

# $(call is_on,SWITCH): not empty if it is on. A make variable outranks flags.h.
is_on = $(if $(filter-out 0 1,$($1)),$(error $1 must be 0 or 1, not "$($1)"))$(if \
    $($1),$(filter 1,$($1)),$(filter $1,$(DEFINED)))
ifneq ($(call is_on,TWO_DIMENSIONAL),)
CHOSEN := 2d$(if $(call is_on,NO_FLAGS),-noflags)
else
CHOSEN := $(if $(call is_on,NO_FLAGS),noflags,default)
endif

# $(call quote,TEXT): one word for the shell.
quote = '$(subst ','\'',$1)'

# For a sub-make: every core, unless the caller gave -j.
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# SDL.h would include all of x86's intrinsics, which take longer to parse than a source to compile.
LEAN_SDL := $(foreach set,IMM MM XMM EMM,-DSDL_DISABLE_$(set)INTRIN_H)

# $(call package,--cflags or --libs,NAME). Used only inside recipes, so that it is asked after
# `setup` and never for the core. -isystem keeps our warnings out of other people's headers.
PKG_CONFIG ?= pkg-config
package = $(patsubst -I%,-isystem %,$(or $(shell $(PKG_CONFIG) $1 $2 2>/dev/null),$(if \
    $(shell $(PKG_CONFIG) --exists $2 2>/dev/null && echo found),,$(error \
    $(PKG_CONFIG) cannot find $(strip $2): run `make setup`))))$(if \
    $(and $(filter --cflags,$1),$(filter sdl2,$2)), $(LEAN_SDL))

PROJECT_FLAGS := -std=c11 -Wall -Wextra -Wconversion -Wvla -Iinclude

# One set of objects serves the static and the shared library, at no cost to either.
LIBRARY_FLAGS := -fPIC -fno-semantic-interposition

# $(call switch_flags,BUILD): these come last, so that neither flags.h nor CFLAGS can make a build
# differ from its name.
switch_flags = -UTWO_DIMENSIONAL -UNO_FLAGS -DPM_SWITCHES_GIVEN $(switches.$1)
compile = $(strip $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) $(call switch_flags,$1))
settings = $(strip $(call compile,$1) $(LDFLAGS) $(LDLIBS) $(AR))

# $(call objects,BUILD,FOLDER): those of FOLDER/*.c, and the folder itself, whose date changes when
# a source is removed.
objects = $(patsubst %.c,$(BUILD)/$1/obj/%.o,$(sort $(wildcard $2/*.c))) $(wildcard $2/.)

define make_archive
@mkdir -p $(@D) && rm -f $@
$(AR) rcs $@ $(filter %.o,$^)
endef

# $(call link,LIBS)
define link
@mkdir -p $(@D)
$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) $1 $(LDLIBS)
endef

# The `settings` file is rewritten only when they change, and then all of that build is remade.
define build_rules
$(BUILD)/$1/obj/%.o: %.c $(BUILD)/$1/settings
	@mkdir -p $$(@D)
	$$(call compile,$1) $$(if $$(filter lib/%,$$<),$$(LIBRARY_FLAGS)) $$(PACKAGE_CFLAGS) -MMD -MP -c $$< -o $$@

ifneq ($$(shell cat $(BUILD)/$1/settings 2>/dev/null),$$(call settings,$1))
$(BUILD)/$1/settings: FORCE
endif
$(BUILD)/$1/settings:
	@mkdir -p $$(@D)
	@printf '%s\n' $$(call quote,$$(call settings,$1)) > $$@

-include $(wildcard $(addprefix $(BUILD)/$1/obj/,*/*.d */*/*.d */*/*/*.d))
endef
$(foreach build,$(BUILDS),$(eval $(call build_rules,$(build))))
