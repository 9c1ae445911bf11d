#include "rook/moduli.h"
