# benchmarks/peers/: the library beside two physics engines. Only `make bench-peers` builds it.

PEERS := $(BUILD)/default/peers
CHART ?= $(PEERS)/peers.svg
OBJCOPY ?= objcopy
PROJECT_CXX_FLAGS := -std=c++17 -Wall -Wextra -Wconversion

$(PEERS)/box2d.o: benchmarks/peers/box2d.cpp $(BUILD)/default/settings
	@mkdir -p $(@D)
	$(CXX) $(PROJECT_CXX_FLAGS) $(CPPFLAGS) $(CFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@
-include $(wildcard $(PEERS)/*.d)

# A second build of the library in one program: all of its names are made local but one.
$(PEERS)/flat.o: $(BUILD)/2d-noflags/obj/benchmarks/support/pixelmove_engine.o \
    $(call benchmark_archives,2d-noflags)
	@mkdir -p $(@D)
	$(CC) -r -nostdlib -o $@ $^
	$(OBJCOPY) --redefine-sym pixelmove_engine=flat_pixelmove_engine \
	    --keep-global-symbol flat_pixelmove_engine $@

$(PEERS)/run: $(call objects,default,benchmarks/peers) $(PEERS)/box2d.o $(PEERS)/flat.o \
    $(call benchmark_archives,default)
	$(CXX) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) -lchipmunk -lbox2d -lm $(LDLIBS)

.PHONY: bench-peers
bench-peers:
	@CXX=$(call quote,$(CXX)) sh benchmarks/peers/install.sh
	@$(MAKE) -s $(PARALLEL) $(PEERS)/run
	@$(PEERS)/run $(call quote,$(CHART)) $(ARGS)
