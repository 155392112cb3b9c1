# Builds pluck as a vendor's IDE would: its sources, its include folders and the user's own flags.
# Set PLUCK to pluck's folder; or leave it unset to use an installed pluck through pkg-config.

ifdef PLUCK
SOURCES := $(shell cd $(PLUCK) && find platform runtime kernels -name '*.cpp' ! -path '*/posix/*')
OBJECTS := $(SOURCES:.cpp=.o)
LIBRARY := libpluck.a
CPPFLAGS += -I$(PLUCK)/platform/include -I$(PLUCK)/runtime/include -I$(PLUCK)/kernels/include
else
CPPFLAGS += $(shell pkg-config --cflags pluck)
LDLIBS += $(shell pkg-config --libs pluck)
endif
STANDARD ?= c++17

all: from_cpp from_c

from_cpp: main.cpp $(LIBRARY)
	$(CXX) -std=$(STANDARD) $(CPPFLAGS) $(FLAGS) $^ $(LDFLAGS) $(LDLIBS) -o $@

from_c: main.c $(LIBRARY)
	$(CC) -std=c99 $(CPPFLAGS) $(FLAGS) $^ $(LDFLAGS) $(LDLIBS) -o $@

libpluck.a: $(OBJECTS)
	$(AR) qcs $@ $^

$(OBJECTS): %.o: $(PLUCK)/%.cpp
	@mkdir -p $(@D)
	$(CXX) -std=$(STANDARD) -fno-exceptions -I$(PLUCK) $(CPPFLAGS) $(FLAGS) -c $< -o $@
