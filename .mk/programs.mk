# Each folder of demos/ is a demo, and each benchmarks/*.c a benchmark. Both may use
# benchmarks/support/.

DEMOS := $(sort $(patsubst demos/%/,%,$(dir $(wildcard demos/*/*.c))))
BENCHMARKS := $(basename $(wildcard benchmarks/*.c))

demos_of = $(addprefix $(BUILD)/$1/demos/,$(DEMOS))
benchmarks_of = $(addprefix $(BUILD)/$1/,$(BENCHMARKS))
program_archives = $(BUILD)/$1/obj/benchmarks/support.a $(call archive,$1,pixelmove)

define program_rules
$(BUILD)/$1/obj/demos/%.o: PACKAGE_CFLAGS = $$(call package,--cflags,sdl2)

$(BUILD)/$1/obj/benchmarks/support.a: $(call objects,$1,benchmarks/support)
	$$(make_archive)

$(benchmarks_of): $(BUILD)/$1/%: $(BUILD)/$1/obj/%.o $(program_archives)
	$$(call link,-lm)
endef

define demo_rules
$(BUILD)/$1/demos/$2: $(call objects,$1,demos/$2) $(program_archives)
	$$(call link,$$(call package,--libs,sdl2) -lm)
endef

$(foreach build,$(BUILDS),$(eval $(call program_rules,$(build))) \
    $(foreach demo,$(DEMOS),$(eval $(call demo_rules,$(build),$(demo)))))

.PHONY: demos run benchmarks bench
demos: $(call demos_of,$(CHOSEN))

run:
	$(if $(filter $(DEMO),$(DEMOS)),,$(error DEMO "$(DEMO)" is not one of: $(DEMOS)))
	@$(MAKE) -s $(PARALLEL) $(BUILD)/$(CHOSEN)/demos/$(DEMO)
	$(BUILD)/$(CHOSEN)/demos/$(DEMO) $(ARGS)

benchmarks: $(foreach build,$(BUILDS),$(call benchmarks_of,$(build)))

bench:
	@$(MAKE) -s $(PARALLEL) benchmarks
	@sh benchmarks/run.sh $(BUILD)
