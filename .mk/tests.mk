# Each tests/test_*.c is a cmocka program and each tests/demos/*.sh a script, both run in every
# build. Each tests/build/test_*.sh tests the build itself, and is run once.

UNIT_TESTS := $(basename $(notdir $(wildcard tests/test_*.c)))
DEMO_TESTS := $(basename $(notdir $(wildcard tests/demos/*.sh)))
BUILD_TESTS := $(basename $(notdir $(wildcard tests/build/test_*.sh)))

# The goals that run them are BUILD/test_NAME, BUILD/demos/NAME and build/test_NAME, under `test/`.
unit_runs = $(addprefix test/$1/,$(UNIT_TESTS))
demo_runs = $(addprefix test/$1/demos/,$(DEMO_TESTS))
UNIT_RUNS := $(foreach build,$(BUILDS),$(call unit_runs,$(build)))
DEMO_RUNS := $(foreach build,$(BUILDS),$(call demo_runs,$(build)))
BUILD_RUNS := $(addprefix test/build/,$(BUILD_TESTS))
CHECKS = $(filter $(if $(ONLY),$(addprefix %/,$(ONLY)),%),$(call \
    unit_runs,$(CHOSEN)) $(call demo_runs,$(CHOSEN)))

# $(call run_whole,COMMAND): prints its output in one piece, so that parallel runs do not mix.
run_whole = @output=$$($1 2>&1); status=$$?; \
    printf '%s\n' '== $@' $${output:+"$$output"}; exit $$status

define test_rules
$(BUILD)/$1/obj/tests/%.o: PACKAGE_CFLAGS = $$(call package,--cflags,cmocka)

$(BUILD)/$1/obj/tests/support.a: $(call objects,$1,tests/support)
	$$(make_archive)

$(addprefix $(BUILD)/$1/tests/,$(UNIT_TESTS)): $(BUILD)/$1/%: $(BUILD)/$1/obj/%.o \
    $(BUILD)/$1/obj/tests/support.a $(program_archives)
	$$(call link,$$(call package,--libs,cmocka) -lm)

$(unit_runs): test/$1/%: $(BUILD)/$1/tests/%
	$$(call run_whole,$$<)

$(demo_runs): test/$1/demos/%: $(demos_of) $(benchmarks_of)
	$$(call run_whole,sh tests/demos/$$*.sh $(BUILD)/$1)
endef
$(foreach build,$(BUILDS),$(eval $(call test_rules,$(build))))

$(BUILD_RUNS): test/build/%: libraries
	$(call run_whole,CC=$(call quote,$(CC)) CXX=$(call quote,$(CXX)) \
	    CFLAGS=$(call quote,$(CFLAGS)) LDFLAGS=$(call quote,$(LDFLAGS)) \
	    sh tests/build/$*.sh $(BUILD))

.PHONY: test check test-unit test-demos test-build $(UNIT_RUNS) $(DEMO_RUNS) $(BUILD_RUNS)
test-unit: $(UNIT_RUNS)
test-demos: $(DEMO_RUNS)
test-build: $(BUILD_RUNS)

test:
	@$(MAKE) -s -k $(PARALLEL) test-unit test-demos test-build

check:
	$(if $(CHECKS),,$(error ONLY "$(ONLY)" is not one of: $(UNIT_TESTS) $(DEMO_TESTS)))
	@$(MAKE) -s -k $(PARALLEL) $(CHECKS)
