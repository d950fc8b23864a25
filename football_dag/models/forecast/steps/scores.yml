scope: league
inputs: [match_forecasts, fixtures, forecast_sides]
optional_inputs: [closing_odds]
earlier: [fixtures, forecast_sides]
tables:
  forecast_scores:
    description: Match forecasts against ratings from results alone, and against closing odds where there are any.
    like: model_scores
