#pragma once

#include "rook/matching.h"
