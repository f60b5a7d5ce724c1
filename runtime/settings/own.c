// Apart from the code that uses it, of which a program may hold a precompiled copy as well.
#include "settings/settings.h"

fpn_settings fpn_own_settings = {.format = FPN_FP64};
