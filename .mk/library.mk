# The archives, and installing them. Each name in LIBRARIES has a folder and a description.

folder.pixelmove := lib
description.pixelmove := Moves boxes pixel by pixel over a tile map

# $(call archive,BUILD,LIBRARY), and the name that it is installed under.
archive = $(BUILD)/$1/lib$2.a
installed_name = $2$(addprefix -,$(filter-out default,$1))

# $(call for_each_library,MACRO): calls it with each build and each library.
for_each_library = $(foreach build,$(BUILDS),$(foreach library,$(LIBRARIES),$(call \
    $1,$(build),$(library))))

define library_rules
$(call archive,$1,$2): $(call objects,$1,$(folder.$2))
	$$(make_archive)

endef
eval_library_rules = $(eval $(library_rules))
$(call for_each_library,eval_library_rules)

# A pkg-config file is read from anywhere, so a relative PREFIX is made absolute.
FULL_PREFIX = $(if $(filter-out /%,$(firstword $(PREFIX))),$(CURDIR)/)$(PREFIX)
destination = $(call quote,$(DESTDIR)$(FULL_PREFIX)/$1)
pc_file = $(call destination,lib/pkgconfig/$(installed_name).pc)
SPACE := $(subst x, ,x)

define install_library
install -m 644 $(archive) $(call destination,lib/lib$(installed_name).a)
@printf '%s\n' $(call quote,prefix=$(subst $(SPACE),\ ,$(FULL_PREFIX))) \
    'includedir=$${prefix}/include' 'libdir=$${prefix}/lib' '' \
    'Name: $(installed_name)' 'Description: $(description.$2)' 'Version: $(VERSION)' \
    'Cflags: $(strip -I$${includedir} $(switches.$1))' \
    'Libs: -L$${libdir} -l$(installed_name)' > $(pc_file)
@chmod 644 $(pc_file)

endef

.PHONY: libraries install
libraries: $(call for_each_library,archive)

# The root flags.h replaces its forwarder, with no switch on: the pkg-config files carry those.
install: libraries
	install -d $(call destination,include/pixelmove) $(call destination,lib/pkgconfig)
	install -m 644 $(wildcard include/pixelmove/*.h) $(call destination,include/pixelmove)
	sed -E -f .mk/switches-off.sed flags.h > $(call destination,include/pixelmove/flags.h)
	$(call for_each_library,install_library)
