// Networks in memory, plugins, prediction, splits and evaluation: all of Kith::runtime, which reads no file format.
#pragma once

#include <kith/runtime/estimate.hpp>
#include <kith/runtime/evaluate.hpp>
#include <kith/runtime/generate.hpp>
#include <kith/runtime/metric.hpp>
#include <kith/runtime/predictor.hpp>
#include <kith/runtime/statistics.hpp>
