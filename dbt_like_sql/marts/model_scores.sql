select * from xg_scores
union all
select * from leviathan_scores
union all
select * from xpar_scores
union all
select * from xt_scores
union all
select * from action_value_scores
union all
select * from threat_scores
union all
select * from passing_scores
union all
select * from chemistry_scores
union all
select * from forecast_scores
union all
select * from similarity_scores
