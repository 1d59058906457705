# Each test_*.c under tests/ is a cmocka program and each tests/demos/*.sh a script, both run in
# every build. Each tests/build/test_*.sh tests the build itself, and is run once.

tests_in = $(patsubst tests/%.c,%,$(wildcard tests/$1test_*.c))
CORE_TESTS := $(filter-out model/% map/% sdl/% demos/%,$(call tests_in,) $(call tests_in,*/))
# These call private functions, so they link a core that exports them, unless the library's does.
OPEN_TESTS := $(if $(filter -DPM_OPEN_CORE,$(CFLAGS)),,path/test_flows path/test_goals_random \
    path/test_mass_orders path/test_planning)
MODEL_TESTS := $(call tests_in,model/)
MAP_TESTS := $(call tests_in,map/)
SDL_TESTS := $(call tests_in,sdl/)
DEMO_SCRIPTS := $(patsubst tests/%.sh,%,$(wildcard tests/demos/*.sh))
BUILD_TESTS := $(basename $(notdir $(wildcard tests/build/test_*.sh)))

# tests/demos/test_NAME.c plays the demo of that name, in the builds that have it.
demo_tests = $(filter $(addprefix demos/test_,$(demos_in)),$(call tests_in,demos/))

# The goals that run them are BUILD/PATH and build/test_NAME, under `test/`.
unit_runs = $(addprefix test/$1/,$(CORE_TESTS) $(MODEL_TESTS) $(MAP_TESTS) $(SDL_TESTS))
play_runs = $(addprefix test/$1/,$(demo_tests))
script_runs = $(addprefix test/$1/,$(DEMO_SCRIPTS))
UNIT_RUNS := $(foreach build,$(BUILDS),$(call unit_runs,$(build)))
DEMO_RUNS := $(foreach build,$(BUILDS),$(call play_runs,$(build)) $(call script_runs,$(build)))
BUILD_RUNS := $(addprefix test/build/,$(BUILD_TESTS))
CHOSEN_RUNS := $(filter test/$(CHOSEN)/%,$(UNIT_RUNS) $(DEMO_RUNS))
CHECKS = $(filter $(if $(ONLY),$(addprefix %/,$(ONLY)),%),$(CHOSEN_RUNS))

# $(call run_whole,COMMAND): prints its output in one piece, so that parallel runs do not mix.
run_whole = @output=$$($1 2>&1); status=$$?; \
    printf '%s\n' '== $@' $${output:+"$$output"}; exit $$status

# $(call test_flags,--cflags or --libs,LAYERS)
test_flags = $(call package,$1,cmocka $(foreach layer,$2,$(packages.$(layer))))$(call other_libs,$1,$2)

# $(call test_programs,BUILD,TESTS,LAYERS,MORE_OBJECTS)
define test_programs
$(addprefix $(BUILD)/$1/tests/,$2): $(BUILD)/$1/%: $(BUILD)/$1/obj/%.o $4 \
    $(BUILD)/$1/obj/tests/support.a $(foreach layer,$3,$(call archive,$1,$(layer))) \
    $(program_archives)
	$$(call link,$$(call test_flags,--libs,$3) -lm)

endef

define test_rules
$(BUILD)/$1/obj/tests/%.o: PACKAGE_CFLAGS = $$(call test_flags,--cflags,)
$(BUILD)/$1/obj/tests/map/%.o: PACKAGE_CFLAGS = $$(call test_flags,--cflags,pixelmove-map)
$(BUILD)/$1/obj/tests/sdl/%.o: PACKAGE_CFLAGS = $$(call test_flags,--cflags,$(LAYERS))
$(BUILD)/$1/obj/tests/demos/%.o: PACKAGE_CFLAGS = $$(call test_flags,--cflags,pixelmove-sdl)

$(BUILD)/$1/obj/tests/support.a: $(call objects,$1,tests/support)
	$$(make_archive)

$(BUILD)/$1/obj/tests/model.a: $(filter-out $(MODEL_TESTS:%=$(BUILD)/$1/obj/tests/%.o),$(call \
    objects,$1,tests/model))
	$$(make_archive)

$(BUILD)/$1/obj/tests/open_core.o: lib/pixelmove.c $(BUILD)/$1/settings
	@mkdir -p $$(@D)
	$$(call compile,$1) -DPM_OPEN_CORE -MMD -MP -c $$< -o $$@

$(call test_programs,$1,$(filter-out $(OPEN_TESTS),$(CORE_TESTS)),,)
$(call test_programs,$1,$(OPEN_TESTS),,$(BUILD)/$1/obj/tests/open_core.o)
$(call test_programs,$1,$(MODEL_TESTS),,$(BUILD)/$1/obj/tests/model.a)
$(call test_programs,$1,$(MAP_TESTS),pixelmove-map,$(call objects,$1,tests/map/support))
$(call test_programs,$1,$(SDL_TESTS),$(LAYERS),$(call objects,$1,tests/sdl/support))
$(foreach test,$(demo_tests),$(call test_programs,$1,$(test),pixelmove-sdl,$(filter-out \
    %/main.o,$(call objects,$1,$(subst /test_,/,$(test))))))

$(unit_runs) $(play_runs): test/$1/%: $(BUILD)/$1/tests/%
	$$(call run_whole,$$<)

$(script_runs): test/$1/%: $(demos_of) $(benchmarks_of) $(if $(TOOL_SOURCES),$(map_tool))
	$$(call run_whole,sh tests/$$*.sh $(BUILD)/$1)
endef
$(foreach build,$(BUILDS),$(eval $(call test_rules,$(build))))

$(BUILD_RUNS): test/build/%: $(call archives,$(LIBRARIES))
	$(call run_whole,CC=$(call quote,$(CC)) CXX=$(call quote,$(CXX)) \
	    CFLAGS=$(call quote,$(CFLAGS)) LDFLAGS=$(call quote,$(LDFLAGS)) \
	    sh tests/build/$*.sh $(BUILD))

# It links the objects of these tests with a core that counts its lines.
SEEDED_TESTS := $(shell cat tests/build/seeded.txt 2>/dev/null)
test/build/test_fast_paths: $(addprefix $(BUILD)/default/tests/,$(filter $(SEEDED_TESTS), \
    $(MODEL_TESTS) $(CORE_TESTS)))

# The tests of what is installed share one whole installation.
.PHONY: test/installation
test/build/test_install test/build/test_installed test/build/test_ffi: test/installation
test/installation: $(call archives,$(LIBRARIES)) $(if $(TOOL_SOURCES),$(call map_tool,default))
	@rm -rf $(BUILD)/installed
	@$(MAKE) -s install PREFIX=$(call quote,$(abspath $(BUILD))/installed) DESTDIR= SHARED=1

.PHONY: test check test-unit test-demos test-build $(UNIT_RUNS) $(DEMO_RUNS) $(BUILD_RUNS)
test-unit: $(UNIT_RUNS)
test-demos: $(DEMO_RUNS)
test-build: $(BUILD_RUNS)

test:
	@$(MAKE) -s -k $(PARALLEL) test-unit test-demos test-build

check:
	$(if $(CHECKS),,$(error ONLY "$(ONLY)" is not one of: $(notdir $(CHOSEN_RUNS))))
	@$(MAKE) -s -k $(PARALLEL) $(CHECKS)
