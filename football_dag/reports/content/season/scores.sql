select * from model_scores
order by model, protocol, metric, baseline
